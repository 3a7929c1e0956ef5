"""Turns sources into objects, images and archives, through a cache keyed by content."""

from pqkit.build.archive import build_archive
from pqkit.build.elf import Footprint, Program, SourceLine
from pqkit.build.image import Image, build_image
from pqkit.build.link import host_library
from pqkit.build.platforms import Platform, platform_for

__all__ = [
    "Footprint",
    "Image",
    "Platform",
    "Program",
    "SourceLine",
    "build_archive",
    "build_image",
    "host_library",
    "platform_for",
]
