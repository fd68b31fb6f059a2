"""The ESP32's memory map."""

DATA_RAM = range(0x3FFA_E000, 0x4000_0000)
# The 128 KB above this are DATA_RAM's last, with the words in reverse order, which is not modelled.
CODE_RAM = range(0x4008_0000, 0x400A_0000)
RTC_RAMS = (range(0x3FF8_0000, 0x3FF8_2000), range(0x400C_0000, 0x400C_2000), range(0x5000_0000, 0x5000_2000))
RAMS = (DATA_RAM, CODE_RAM, *RTC_RAMS)
FLASH_DATA = range(0x3F40_0000, 0x3F80_0000)
FLASH_CODE = range(0x400D_0000, 0x4040_0000)
PERIPHERALS = (range(0x3FF0_0000, 0x3FF8_0000), range(0x6000_0000, 0x6004_0000))
ROM_VECTORS = 0x4000_0000


def gaps(regions: list[range]) -> list[range]:
    """The rest of the address space."""
    ordered = sorted(regions, key=lambda region: region.start)
    starts = [0, *(region.stop for region in ordered)]
    stops = [*(region.start for region in ordered), 1 << 32]
    return [range(start, stop) for start, stop in zip(starts, stops, strict=True) if start < stop]
