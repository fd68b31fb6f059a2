"""What the tools and the tests need to know of each chip."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Chip:
    name: str
    image_id: int
    bootloader_offset: int


ESP32C3 = Chip("esp32c3", image_id=5, bootloader_offset=0)
ESP32 = Chip("esp32", image_id=0, bootloader_offset=0x1000)
CHIPS = (ESP32C3, ESP32)

FLASH_SIZE = 4 << 20
FLASH_PAGE = 0x1_0000
# A GigaDevice flash of that size, as the chip reads it: the maker is in the lowest byte.
FLASH_ID = 0x16_40C8
PARTITION_TABLE_OFFSET = 0x8000
APP_OFFSET = 0x1_0000
