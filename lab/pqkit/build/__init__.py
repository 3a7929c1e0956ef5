"""Turns sources into objects, images and archives, through a cache keyed by content."""

from pqkit.build.link import host_library

__all__ = ["host_library"]
