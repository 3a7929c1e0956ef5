"""Asks the compiler for the sizes in a folder's api.h."""

import re

from pqkit.build.platforms import Platform
from pqkit.catalog import Folder, Linking
from pqkit.catalog.outside.api import SIZE_MACROS
from pqkit.errors import BuildError

LARGEST_SIZE = 16 << 20


def sizes_of(folder: Folder, platform: Platform) -> dict[str, int]:
    """The adapter of a folder whose sizes are unknown leaves them as text in its object."""
    code = folder.implementation("speed", platform.backend)
    (adapter,) = platform.compiled(code, Linking.ADAPTER).objects(Linking.ADAPTER)
    found = dict(re.findall(rb"pqkit (CRYPTO_\w+) (-?\d+);", adapter.read_bytes()))
    sizes = {}
    for name, macro in SIZE_MACROS[folder.api.kind].items():
        sizes[name] = int(found[macro.encode()])
        if not 0 < sizes[name] <= LARGEST_SIZE:
            raise BuildError(
                f"{folder.path}: {macro} is {sizes[name]:,}; the lab takes 1 to {LARGEST_SIZE:,}"
            )
    return sizes
