"""Writes the images that the lab runs, for flashing by other means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pqkit.build import build_image
from pqkit.catalog import CortexTarget, ParameterSet
from pqkit.errors import UsageError
from pqkit.files import write_bytes
from pqkit.jobs.setup import Setup
from pqkit.results import Conditions

# File systems allow 255 bytes, and the end of a folder's path tells most.
_LONGEST_STEM = 100


@dataclass(frozen=True)
class ImageResult(Conditions):
    elf: str
    bin: str
    load_address: int


def export_images(
    subjects: Sequence[ParameterSet], setup: Setup, folder: Path
) -> list[ImageResult]:
    """Writes NAME.elf and NAME.bin for each subject, and leaves the folder's other files alone."""
    target = setup.platform.target
    if not isinstance(target, CortexTarget):
        raise UsageError(f"--image is for Cortex-M targets, and {target.name} is not one")
    stems = [re.sub(r"[^\w.+]+", "-", each.name).strip("-.")[-_LONGEST_STEM:] for each in subjects]
    if len({stem.casefold() for stem in stems}) < len(stems):
        raise UsageError("two of these images would have one file name; build them separately")
    paths = [(folder / f"{stem}.elf", folder / f"{stem}.bin") for stem in stems]
    for path in (path for pair in paths for path in pair):
        try:
            # If this build fails, nobody must go on to flash the last one by mistake.
            path.unlink(missing_ok=True)
        except OSError as error:
            raise UsageError(f"cannot write {path}: {error.strerror}") from error

    results = []
    for subject, (elf, binary) in zip(subjects, paths, strict=True):
        image = build_image(setup.implementation(subject), setup.platform)
        write_bytes(binary, image.flash_contents())
        write_bytes(elf, image.path.read_bytes())
        conditions = vars(setup.conditions(image.implementation))
        results.append(
            ImageResult(**conditions, elf=str(elf), bin=str(binary), load_address=target.flash.base)
        )
    return results
