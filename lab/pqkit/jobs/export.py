"""Writes a static library and its headers, for use in another project."""

from collections.abc import Sequence
from pathlib import Path

from pqkit.build import build_archive
from pqkit.build.archive import ARCHIVE_NAME
from pqkit.catalog import Folder, Implementation, ParameterSet
from pqkit.errors import BuildError, UsageError
from pqkit.files import write_bytes
from pqkit.jobs.setup import Setup
from pqkit.results import BuildResult


def check_standing(subjects: Sequence[ParameterSet], allow_broken: bool) -> None:
    if not allow_broken and (broken := [s.name for s in subjects if s.standing == "broken"]):
        raise UsageError(
            f"{', '.join(broken)}: broken, so its keys protect nothing; "
            "add --allow-broken to build it as a benchmark"
        )


def export_library(
    subjects: Sequence[ParameterSet], setup: Setup, folder: Path
) -> list[BuildResult]:
    """Writes libpqkit.a and include/ into `folder`, and leaves its other files alone."""
    if sum(isinstance(subject, Folder) for subject in subjects) > 1:
        raise UsageError("an archive takes one outside folder, since their names would clash")
    architecture = setup.platform.backend
    implementations = [setup.implementation(subject, nist_adapter=True) for subject in subjects]
    archive = folder / ARCHIVE_NAME
    try:
        # If this build fails, nobody must go on to link the last one by mistake.
        archive.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(f"cannot write {archive}: {error.strerror}") from error
    built = build_archive(implementations, setup.platform)

    results = []
    for subject, implementation in zip(subjects, implementations, strict=True):
        sources = {name: _find_header(implementation, name) for name in implementation.headers}
        if isinstance(subject, Folder):
            sources = subject.public_headers(architecture)
        headers = [folder / "include" / name for name in sources]
        for source, path in zip(sources.values(), headers, strict=True):
            write_bytes(path, source.read_bytes())
        conditions = vars(setup.conditions(implementation))
        results.append(
            BuildResult(**conditions, archive=str(archive), headers=tuple(map(str, headers)))
        )
    write_bytes(archive, built.read_bytes())
    return results


def _find_header(implementation: Implementation, name: str) -> Path:
    for folder in implementation.include_dirs:
        if (folder / name).is_file():
            return folder / name
    raise BuildError(f"the manifest of {implementation.name} lists a missing header: {name}")
