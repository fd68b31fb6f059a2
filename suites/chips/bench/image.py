"""Espressif's formats for a program in flash and for the partition table."""

import hashlib
import struct
from dataclasses import dataclass
from functools import reduce
from operator import xor

from .chips import PARTITION_TABLE_OFFSET
from .failure import ChipFailure

IMAGE_MAGIC = 0xE9
HEADER_SIZE = 24
MOST_SEGMENTS = 16
CHECKSUM_SEED = 0xEF
PARTITION_MAGIC = b"\xaa\x50"
DIGEST_MAGIC = b"\xeb\xeb"
PARTITION_ENTRY_SIZE = 32


@dataclass(frozen=True)
class Segment:
    address: int
    flash_offset: int
    data: bytes

    @property
    def end(self) -> int:
        return self.address + len(self.data)


@dataclass(frozen=True)
class Image:
    entry: int
    chip_id: int
    segments: list[Segment]
    size: int


def entry_point(flash: bytes, offset: int) -> int:
    return int.from_bytes(flash[offset + 4 : offset + 8], "little")


def read_image(flash: bytes, offset: int) -> Image:
    magic, count, chip_id, has_digest = struct.unpack_from("<BB10xH9xB", flash, offset)
    if magic != IMAGE_MAGIC or not 0 < count <= MOST_SEGMENTS:
        raise ChipFailure(f"no image header at {offset:#x} in the flash")
    segments = _read_segments(flash, offset + HEADER_SIZE, count)
    end = (segments[-1].flash_offset + len(segments[-1].data) | 15) + 1
    if flash[end - 1] != reduce(xor, b"".join(segment.data for segment in segments), CHECKSUM_SEED):
        raise ChipFailure(f"the image at {offset:#x} has a wrong checksum")
    digest = hashlib.sha256(flash[offset:end]).digest() if has_digest else b""
    if not flash.startswith(digest, end):
        raise ChipFailure(f"the image at {offset:#x} has a wrong SHA-256")
    return Image(entry_point(flash, offset), chip_id, segments, end + len(digest) - offset)


def _read_segments(flash: bytes, offset: int, count: int) -> list[Segment]:
    segments = []
    for _ in range(count):
        address, size = struct.unpack_from("<II", flash, offset)
        offset += 8
        if size % 4 or offset + size + 16 > len(flash):
            raise ChipFailure(f"the segment for {address:#010x} has the invalid length {size:#x}")
        segments.append(Segment(address, offset, flash[offset : offset + size]))
        offset += size
    return segments


def app_partition(flash: bytes) -> range:
    """Where the factory app lies."""
    table = _partition_table(flash)
    for kind, subkind, offset, size in struct.iter_unpack("<2xBBII20x", table):
        if (kind, subkind) == (0, 0):
            return range(offset, offset + size)
    raise ChipFailure("the partition table names no factory app")


def _partition_table(flash: bytes) -> bytes:
    end = PARTITION_TABLE_OFFSET
    while flash.startswith(PARTITION_MAGIC, end):
        end += PARTITION_ENTRY_SIZE
    table = flash[PARTITION_TABLE_OFFSET:end]
    if flash.startswith(DIGEST_MAGIC, end) and not flash.startswith(hashlib.md5(table).digest(), end + 16):
        raise ChipFailure("the partition table has a wrong MD5")
    return table
