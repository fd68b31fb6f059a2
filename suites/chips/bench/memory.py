"""What the two chips' memories have in common."""

import random
from collections.abc import Iterator

_NO_ZEROS = bytes([0xA5, *range(1, 256)])


def garbage(size: int) -> bytes:
    """The contents of RAM at power-on: the same in every run, and nowhere zero."""
    return random.Random(size).randbytes(size).translate(_NO_ZEROS)


def occurrences(pattern: bytes, data: bytes, address: int) -> Iterator[int]:
    offset = data.find(pattern)
    while offset >= 0:
        yield address + offset
        offset = data.find(pattern, offset + 1)
