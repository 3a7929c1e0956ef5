"""The form of the library's scheme.json and component.json files, which CMake reads too."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict

from pqkit.catalog.validation import Model, validated
from pqkit.errors import UsageError
from pqkit.files import read_text

PORTABLE = "portable"
SMALL = "small"

Kind = Literal["kem", "signature", "hash"]
Standing = Literal["standard", "selected", "draft", "deployed", "research", "broken", "outside"]
Entry = TypeVar("Entry")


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
    cores: dict[str, dict[str, str]] = {}
    """For a core, the files that are scheduled for it, by the names of those that they replace."""


class ComponentManifest(Files):
    name: str
    needs: tuple[str, ...] = ()
    backends: dict[str, Backend] = {}

    def source_names(
        self, variant: str, architecture: str, core: str | None = None
    ) -> tuple[str, ...]:
        tuned = variant != PORTABLE and architecture in self.backends
        backend = self.backends.get(architecture if tuned else PORTABLE, Backend())
        own = backend.variants.get(variant, backend.variants.get("speed", ()))
        names = (*self.sources, *backend.sources, *own)
        # Code that is scheduled for one core is larger, and the small variant counts bytes.
        replacements = backend.cores.get(core, {}) if core and variant != SMALL else {}
        return tuple(dict.fromkeys(replacements.get(name, name) for name in names))


class SetManifest(_Record):
    name: str
    level: int | None = None
    core: str | None = None
    """The set whose context, update and finish a hash shares, if not its family's."""
    sizes: dict[str, int]
    megacycles: dict[str, float] = {}
    """Roughly what each operation takes on a Cortex-M4. It only plans the lab's work."""
    draws: dict[str, tuple[int, ...]] = {}
    """For an operation that calls the generator more than once, the size of each call."""
    sources: tuple[str, ...] = ()
    nist: Files = Files()


class SchemeManifest(ComponentManifest):
    title: str
    kind: Kind
    standing: Standing
    specification: str
    needs_sets: tuple[str, ...] = ()
    """The sets, of the schemes that it needs, whose public functions it calls."""
    operations: tuple[str, ...] = ()
    varying: tuple[str, ...] = ()
    """The operations whose time differs widely from one input to the next."""
    key_checks: tuple[Literal["public_key", "secret_key"], ...] = ()
    """The keys of a KEM that can be malformed, and so have a function that checks them."""
    variants: tuple[str, ...]
    sets: tuple[SetManifest, ...]

    def pick(self, table: Mapping[str, Entry]) -> Entry:
        """The entry under this scheme's name, or else the one under its kind."""
        return table[self.name if self.name in table else self.kind]


def read_manifest(model: type[Model], path: Path) -> Model:
    try:
        return validated(model, json.loads(read_text(path)), path)
    except json.JSONDecodeError as error:
        raise UsageError(f"{path} is not valid JSON: {error}") from error
