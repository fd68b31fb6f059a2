"""Does the work of Espressif's second-stage bootloader: checks the app, and says what memory then holds."""

from dataclasses import dataclass

from ..chips import ESP32, FLASH_PAGE
from ..failure import ChipFailure
from ..image import Image, Segment, app_partition, read_image
from .memory import FLASH_CODE, FLASH_DATA, RAMS

DESCRIPTION_MAGIC = (0xABCD_5432).to_bytes(4, "little")
DESCRIPTION_SIZE = 256
STACK_POINTER = 0x3FFE_3B00
IN_USE = {
    "the bootloader's stack": range(STACK_POINTER - 0x8000, 0x3FFE_3F20),
    "the bootloader's variables": range(0x3FFF_0000, 0x3FFF_6000),
}
# Segments below this address only pad the image.
LOWEST_ADDRESS = 0x1000_0000


@dataclass(frozen=True)
class App:
    entry: int
    loaded: list[Segment]
    mapped_pages: list[Segment]
    code: list[Segment]


def load_app(flash: bytes) -> App:
    _read_for_this_chip(flash, ESP32.bootloader_offset)
    partition = app_partition(flash)
    image = _read_for_this_chip(flash, partition.start)
    if image.size > len(partition):
        raise ChipFailure("the app is larger than its partition")
    _check_description(image.segments[0])
    segments = [segment for segment in image.segments if segment.address >= LOWEST_ADDRESS and segment.data]
    loaded = [
        segment for segment in segments if segment.address not in FLASH_DATA and segment.address not in FLASH_CODE
    ]
    for segment in loaded:
        _check_loadable(segment)
    pages = [_map(flash, segments, window) for window in (FLASH_DATA, FLASH_CODE)]
    code = [segment for segment in segments if segment.address >> 28 == 4]
    return App(image.entry, loaded, [page for page in pages if page], code)


def _read_for_this_chip(flash: bytes, offset: int) -> Image:
    image = read_image(flash, offset)
    if image.chip_id != ESP32.image_id:
        raise ChipFailure(f"the image at {offset:#x} is for another chip")
    return image


def _check_description(first: Segment) -> None:
    if first.address not in FLASH_DATA or len(first.data) < DESCRIPTION_SIZE or first.data[:4] != DESCRIPTION_MAGIC:
        raise ChipFailure("the app's first segment does not start with its description")


def _check_loadable(segment: Segment) -> None:
    if not any(segment.address in ram and segment.end <= ram.stop for ram in RAMS):
        raise ChipFailure(f"the segment for {segment.address:#010x} does not lie in RAM")
    for name, region in IN_USE.items():
        if segment.address < region.stop and region.start < segment.end:
            raise ChipFailure(f"the segment for {segment.address:#010x} overlaps {name}")


def _map(flash: bytes, segments: list[Segment], window: range) -> Segment | None:
    inside = [segment for segment in segments if segment.address in window]
    if not inside:
        return None
    if len(inside) > 1:
        raise ChipFailure(f"the bootloader maps only one of the {len(inside)} segments from {window.start:#010x}")
    segment = inside[0]
    lead = segment.address % FLASH_PAGE
    if segment.flash_offset % FLASH_PAGE != lead or segment.end > window.stop:
        raise ChipFailure(f"the segment for {segment.address:#010x} cannot be mapped from {segment.flash_offset:#x}")
    start = segment.flash_offset - lead
    size = -(-(lead + len(segment.data)) // FLASH_PAGE) * FLASH_PAGE
    return Segment(segment.address - lead, start, flash[start : start + size])
