"""Reads linked programs: their bytes, sizes, symbols and source lines."""

import bisect
import io
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

# Tables that only a host's dynamic loader or debugger reads.
_LOADER_SECTIONS = (".eh_frame", ".got", ".plt", ".relro_padding")


@dataclass(frozen=True)
class Footprint:
    flash: int
    static: int


@dataclass(frozen=True)
class Function:
    name: str
    start: int
    end: int


@dataclass(frozen=True)
class SourceLine:
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


def footprint_of(path: Path) -> Footprint:
    flash = static = 0
    for section in _open(path).iter_sections():
        flags, kind, size = section["sh_flags"], section["sh_type"], section["sh_size"]
        if not flags & SH_FLAGS.SHF_ALLOC or section.name.startswith(_LOADER_SECTIONS):
            continue
        if kind == "SHT_PROGBITS":
            flash += size
        if section.name in (".data", ".bss"):
            static += size
    return Footprint(flash, static)


class Program:
    """An ELF file. Addresses of code carry no Thumb bit."""

    def __init__(self, path: Path):
        self._elf = _open(path)

    def segments(self) -> Iterator[tuple[int, bytes]]:
        """What a flash programmer would write, and where."""
        for segment in self._elf.iter_segments():
            if segment["p_type"] == "PT_LOAD" and segment["p_filesz"]:
                yield segment["p_paddr"], segment.data()

    @cached_property
    def _symbol_table(self) -> list[tuple[str, int, int, bool]]:
        """Each symbol's name, address and size, and whether it is a function."""
        table = self._elf.get_section_by_name(".symtab")
        if not isinstance(table, SymbolTableSection):
            return []
        thumb_bit = int(self._elf["e_machine"] == "EM_ARM")
        rows = []
        for symbol in table.iter_symbols():
            is_function = symbol["st_info"]["type"] == "STT_FUNC"
            address = symbol["st_value"] & ~thumb_bit if is_function else symbol["st_value"]
            if symbol["st_shndx"] != "SHN_UNDEF":
                rows.append((symbol.name, address, symbol["st_size"], is_function))
        return rows

    @cached_property
    def symbols(self) -> dict[str, int]:
        return {name: address for name, address, _, _ in self._symbol_table}

    @cached_property
    def functions(self) -> list[Function]:
        """In order of address. One that declares no size reaches to the next."""
        rows = sorted((row[1], row[2], row[0]) for row in self._symbol_table if row[3])
        following = [start for start, _, _ in rows[1:]] + [rows[-1][0]] if rows else []
        return [
            Function(name, start, start + size if size else next_start)
            for (start, size, name), next_start in zip(rows, following, strict=True)
        ]

    def function_at(self, address: int) -> Function | None:
        index = bisect.bisect_right(self.functions, address, key=lambda each: each.start)
        found = self.functions[index - 1] if index else None
        return found if found and address < found.end else None

    def line_at(self, address: int) -> SourceLine | None:
        index = bisect.bisect_right(self._lines, address, key=lambda row: row[0])
        return self._lines[index - 1][1] if index else None

    def describe(self, address: int) -> str:
        """Such as "in poly_add at /src/poly.c:12"."""
        function, line = self.function_at(address), self.line_at(address)
        if function is None:
            return f"outside every function, at {address:#x}"
        return f"in {function.name} at {line}" if line else f"in {function.name}"

    @cached_property
    def _lines(self) -> list[tuple[int, SourceLine | None]]:
        """Where each line's code starts, in order of address; None where a run of code ends."""
        if not self._elf.has_dwarf_info():
            return []
        dwarf = self._elf.get_dwarf_info()
        rows: dict[int, SourceLine | None] = {}
        for unit in dwarf.iter_CUs():
            table = dwarf.line_program_for_CU(unit)
            if table is None:
                continue
            files = _file_names(table.header)
            kept: bool | None = None
            for state in (entry.state for entry in table.get_entries() if entry.state):
                if kept is None:
                    # The lines of functions that the linker dropped stay behind, at address 0.
                    kept = self.function_at(state.address) is not None
                if state.end_sequence:
                    if kept:
                        rows.setdefault(state.address, None)
                    kept = None
                elif kept and state.line:
                    rows[state.address] = SourceLine(files[state.file], state.line)
        return sorted(rows.items(), key=lambda row: row[0])


def _open(path: Path) -> ELFFile:
    return ELFFile(io.BytesIO(path.read_bytes()))


def _file_names(header: Any) -> list[str]:
    # DWARF 5 counts files and folders from 0, and earlier versions from 1.
    padding = [] if header["version"] >= 5 else [""]
    folders = padding + [os.fsdecode(folder) for folder in header["include_directory"]]
    return padding + [
        os.path.normpath(Path(folders[0], folders[entry.dir_index], os.fsdecode(entry.name)))
        for entry in header["file_entry"]
    ]
