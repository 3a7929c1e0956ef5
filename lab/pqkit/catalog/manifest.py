"""The form of the library's scheme.json and component.json files, which CMake reads too."""

import json
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from pqkit.catalog.validation import Model, validated
from pqkit.errors import UsageError
from pqkit.files import read_text

PORTABLE = "portable"


class _Record(BaseModel):
    # Fields that only CMake or a later command reads are let through.
    model_config = ConfigDict(frozen=True, extra="ignore")


class Files(_Record):
    headers: tuple[str, ...] = ()
    """Relative to lib/include."""
    sources: tuple[str, ...] = ()
    """Relative to the manifest."""


class Backend(_Record):
    sources: tuple[str, ...] = ()
    variants: dict[str, tuple[str, ...]] = {}


class ComponentManifest(Files):
    name: str
    needs: tuple[str, ...] = ()
    backends: dict[str, Backend] = {}

    def source_names(self, variant: str, architecture: str) -> tuple[str, ...]:
        tuned = variant != PORTABLE and architecture in self.backends
        backend = self.backends.get(architecture if tuned else PORTABLE, Backend())
        return (*self.sources, *backend.sources, *backend.variants.get(variant, ()))


class SetManifest(_Record):
    name: str
    level: int | None = None
    core: str | None = None
    """The set whose context, update and finish a hash shares, if not its family's."""
    sizes: dict[str, int]
    sources: tuple[str, ...] = ()
    nist: Files = Files()


class SchemeManifest(ComponentManifest):
    title: str
    kind: Literal["kem", "signature", "hash"]
    standing: Literal["standard", "selected", "research", "broken", "outside"]
    specification: str
    operations: tuple[str, ...] = ()
    variants: tuple[str, ...]
    sets: tuple[SetManifest, ...]


def read_manifest(model: type[Model], path: Path) -> Model:
    try:
        return validated(model, json.loads(read_text(path)), path)
    except json.JSONDecodeError as error:
        raise UsageError(f"{path} is not valid JSON: {error}") from error
