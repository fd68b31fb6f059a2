"""The ESP32-C3's memory map, and the table through which it sees the flash."""

import ctypes

from unicorn import UC_PROT_ALL, UC_PROT_EXEC, UC_PROT_READ, UC_PROT_WRITE, Uc

from ..chips import FLASH_PAGE
from ..memory import garbage

DATA_RAM = range(0x3FC8_0000, 0x3FCE_0000)
# The same RAM as DATA_RAM. The 16 KB below it are the cache's.
CODE_RAM = range(0x4038_0000, 0x403E_0000)
RTC_RAM = range(0x5000_0000, 0x5000_2000)
ROM = range(0x4000_0000, 0x4006_0000)
FLASH_DATA = range(0x3C00_0000, 0x3C80_0000)
FLASH_CODE = range(0x4200_0000, 0x4280_0000)
PERIPHERALS = range(0x6000_0000, 0x6010_0000)
PAGE_TABLE = range(0x600C_5000, 0x600C_5200, 4)
INVALID_PAGE = 0x100
JUMP_TO_SELF = bytes.fromhex("01a0")


class Memory:
    def __init__(self, cpu: Uc, flash: bytes) -> None:
        self.cpu = cpu
        self.flash = flash
        self.page_table = [INVALID_PAGE] * len(PAGE_TABLE)
        self.mapped: dict[int, int] = {}
        self.ram = bytearray(garbage(len(DATA_RAM)))
        self.ram_when_seen = bytearray(self.ram)
        self.changes_seen = 0
        address = ctypes.addressof(ctypes.c_char.from_buffer(self.ram))
        cpu.mem_map_ptr(DATA_RAM.start, len(DATA_RAM), UC_PROT_READ | UC_PROT_WRITE, address)
        cpu.mem_map_ptr(CODE_RAM.start, len(CODE_RAM), UC_PROT_ALL, address)
        self._map(RTC_RAM.start, garbage(len(RTC_RAM)), UC_PROT_ALL)
        self._map(ROM.start, JUMP_TO_SELF * (len(ROM) // 2), UC_PROT_READ | UC_PROT_EXEC)

    def read(self, address: int, size: int) -> bytes:
        return bytes(self.cpu.mem_read(address, size)) if size else b""

    def write(self, address: int, data: bytes) -> None:
        self.cpu.mem_write(address, data)

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little")

    def text(self, address: int) -> str:
        end = address
        while self.read(end, 1) != b"\0":
            end += 1
        return self.read(address, end - address).decode(errors="replace")

    def version(self) -> int:
        """A number that stays the same for as long as RAM does."""
        if self.ram != self.ram_when_seen:
            self.ram_when_seen[:] = self.ram
            self.changes_seen += 1
        return self.changes_seen

    def switch_cache(self, on: bool) -> None:
        """The page table takes effect here, because Unicorn cannot change its map during an access."""
        for index in self.mapped:
            for window in (FLASH_DATA, FLASH_CODE):
                self.cpu.mem_unmap(window.start + index * FLASH_PAGE, FLASH_PAGE)
        self.mapped = {index: page for index, page in enumerate(self.page_table) if on and not page & INVALID_PAGE}
        for index, page in self.mapped.items():
            start = page * FLASH_PAGE % len(self.flash)
            contents = self.flash[start : start + FLASH_PAGE]
            self._map(FLASH_DATA.start + index * FLASH_PAGE, contents, UC_PROT_READ)
            self._map(FLASH_CODE.start + index * FLASH_PAGE, contents, UC_PROT_READ | UC_PROT_EXEC)

    def _map(self, address: int, contents: bytes, protection: int) -> None:
        self.cpu.mem_map(address, len(contents), protection)
        self.write(address, contents)
