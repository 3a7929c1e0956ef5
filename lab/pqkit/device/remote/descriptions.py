"""The XML in which a server describes its target's registers and memory."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

_DEEPEST_INCLUDE = 8
_ALIASES = {"r13": "sp", "r14": "lr", "r15": "pc", "cpsr": "xpsr"}


@dataclass(frozen=True)
class Register:
    number: int
    offset: int
    """In bytes, within the packet that holds all registers."""


@dataclass(frozen=True)
class FlashRegion:
    start: int
    end: int
    block: int
    """What is erased at once, counted from `start`."""


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str]
    text: list[str] = field(default_factory=list)


# What GDB assumes with no description: eight old floating-point registers lie after the PC.
CLASSIC_REGISTERS = {
    "sp": Register(13, 52),
    "lr": Register(14, 56),
    "pc": Register(15, 60),
    "xpsr": Register(25, 164),
}


def registers(fetch: Callable[[str], bytes]) -> dict[str, Register]:
    """By lower-case name. `fetch` gets a named document. Raises ValueError for a damaged one."""
    listed, number = [], 0
    for element in _with_includes(fetch, "target.xml", _DEEPEST_INCLUDE):
        if element.tag == "reg":
            number = _integer(element.attributes.get("regnum", str(number)))
            name = element.attributes.get("name", "").lower()
            size = _integer(element.attributes.get("bitsize", "")) // 8
            listed.append((number, _ALIASES.get(name, name), size))
            number += 1
    found: dict[str, Register] = {}
    offset = 0
    for number, name, size in sorted(listed):
        found.setdefault(name, Register(number, offset))
        offset += size
    return found


def flash_regions(document: bytes) -> list[FlashRegion]:
    """In order of address. Raises ValueError for a damaged document."""
    regions, memory = [], {}
    for element in _elements(document):
        if element.tag == "memory":
            memory = element.attributes
        elif element.attributes.get("name") == "blocksize" and memory.get("type") == "flash":
            start, length = (_integer(memory.get(name, "")) for name in ("start", "length"))
            block = _integer("".join(element.text))
            regions.append(FlashRegion(start, start + length, block or length))
    return sorted(regions, key=lambda region: region.start)


def _integer(text: str) -> int:
    return int(text, 16 if "x" in text.lower() else 10)


def _with_includes(fetch: Callable[[str], bytes], name: str, depth: int) -> Iterator[_Element]:
    for element in _elements(fetch(name)):
        if element.tag == "xi:include" and depth:
            yield from _with_includes(fetch, element.attributes.get("href", ""), depth - 1)
        else:
            yield element


def _elements(document: bytes) -> list[_Element]:
    """In order. ElementTree would refuse QEMU's, which use the prefix xi without declaring it."""
    elements: list[_Element] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: elements.append(_Element(tag, attributes))
    parser.CharacterDataHandler = lambda text: elements[-1].text.append(text)
    try:
        parser.Parse(document.strip(b"\0 \r\n"), True)
    except expat.ExpatError as error:
        raise ValueError(str(error)) from None
    return elements
