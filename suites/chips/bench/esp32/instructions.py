"""Decodes the Xtensa instructions that the model carries out in qemu's place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..registers import bits

JUMP_TO_SELF = 0xFFFF06
CCOUNT = 0xEA
CCOMPARE0 = 0xF0
READ_SPECIAL, WRITE_SPECIAL, EXCHANGE_SPECIAL = 0x03, 0x13, 0x61

# A match that is not the start of an instruction does no harm, as it is never reached.
_TIMELY = re.compile(
    rb"(?=\x06\xff\xff|\x00[\x70-\x7f]\x00|[%s][\xea\xf0][\x03\x13\x61])" % re.escape(bytes(range(0, 256, 16)))
)
# By the field `r`: the size, and whether it is a store.
_WIDE_ACCESSES = {0: (1, False), 1: (2, False), 2: (4, False), 4: (1, True), 5: (2, True), 6: (4, True)}
_WIDE_ACCESSES |= {9: (2, False), 11: (4, False), 15: (4, True)}
_WIDE, _NARROW_LOAD, _NARROW_STORE = 2, 8, 9


@dataclass(frozen=True)
class Access:
    length: int
    base_register: int
    offset: int
    value_register: int
    size: int
    is_store: bool


def timely_instructions(code: bytes, address: int) -> Iterator[int]:
    """The addresses of those that wait, or use the core's timer."""
    return (address + match.start() for match in _TIMELY.finditer(code))


def decode_access(word: int) -> Access | None:
    opcode, value, base, r = (bits(word, low + 3, low) for low in (0, 4, 8, 12))
    if opcode in (_NARROW_LOAD, _NARROW_STORE):
        return Access(2, base, 4 * r, value, 4, opcode == _NARROW_STORE)
    if opcode == _WIDE and r in _WIDE_ACCESSES:
        size, is_store = _WIDE_ACCESSES[r]
        return Access(3, base, size * bits(word, 23, 16), value, size, is_store)
    return None


def waiti_level(word: int) -> int | None:
    return bits(word, 11, 8) if word & 0xFFF0FF == 0x007000 else None
