"""The routines of the ESP32-C3's ROM that the second-stage bootloader calls."""

import hashlib
import re
import struct
import zlib
from collections.abc import Callable, Iterator
from itertools import count

from unicorn.riscv_const import UC_RISCV_REG_A0, UC_RISCV_REG_A1, UC_RISCV_REG_RA, UC_RISCV_REG_SP

from ..chips import FLASH_ID
from ..failure import ChipFailure
from ..outcome import Outcome
from ..registers import WORD
from .memory import Memory

STACK_TOP = 0x3FCD_E710
FLASH_DESCRIPTION_POINTER = 0x3FCD_FFF0
FLASH_DESCRIPTION = 0x3FCD_F5C0
POWER_ON = 1
CONVERSION = re.compile(r"%([-0-9.]*)l*([a-zA-Z%])")

# Each of these sets up or waits for hardware that is not modelled, and reports success.
WITHOUT_EFFECT = {
    0x4000_0048: "ets_install_uart_printf",
    0x4000_0050: "ets_delay_us",
    0x4000_0080: "uart_tx_flush",
    0x4000_0084: "uart_tx_wait_idle",
    0x4000_010C: "esp_rom_spiflash_wait_idle",
    0x4000_0134: "esp_rom_spiflash_config_param",
    0x4000_04C8: "ROM_Boot_Cache_Init",
    0x4000_0588: "ets_update_cpu_frequency",
    0x4000_05CC: "gpio_pad_set_drv",
    0x4000_0644: "ets_sha_enable",
    0x4000_071C: "ets_efuse_get_spiconfig",
    0x4000_072C: "ets_efuse_get_wp_pad",
    0x4000_1954: "rom_i2c_readReg",
    0x4000_1958: "rom_i2c_readReg_Mask",
    0x4000_195C: "rom_i2c_writeReg",
    0x4000_1960: "rom_i2c_writeReg_Mask",
}

Arguments = Iterator[int]


class Rom:
    def __init__(self, memory: Memory, outcome: Outcome) -> None:
        self.memory = memory
        self.outcome = outcome
        self.hashed: dict[int, bytes] = {}
        self.routines = self._routines()
        memory.write(FLASH_DESCRIPTION_POINTER, struct.pack("<I", FLASH_DESCRIPTION))
        geometry = (len(memory.flash), 0x1_0000, 0x1000, 0x100)
        identity = int.from_bytes(FLASH_ID.to_bytes(3, "little"), "big")
        memory.write(FLASH_DESCRIPTION, struct.pack("<7I", identity, *geometry, 0xFFFF, 0))

    def call(self, address: int) -> int:
        """Carries a routine out, and gives the address that it returns to."""
        if address not in self.routines:
            raise ChipFailure(f"the bootloader calls {address:#010x} in the ROM, which is not modelled")
        result = self.routines[address](self._arguments()) or 0
        self.memory.cpu.reg_write(UC_RISCV_REG_A0, result & WORD)
        self.memory.cpu.reg_write(UC_RISCV_REG_A1, result >> 32)
        return int(self.memory.cpu.reg_read(UC_RISCV_REG_RA))

    def _routines(self) -> dict[int, Callable[[Arguments], int | None]]:
        return {
            **dict.fromkeys(WITHOUT_EFFECT, lambda _: 0),
            0x4000_0018: lambda _: POWER_ON,
            0x4000_0040: self._printf,
            0x4000_0068: lambda arguments: self._log(chr(next(arguments) & 0xFF)),
            0x4000_0090: self._reset,
            0x4000_0130: self._read_flash,
            0x4000_0354: self._memset,
            0x4000_0358: self._memcpy,
            0x4000_0360: self._memcmp,
            0x4000_051C: lambda _: self.memory.switch_cache(False),
            0x4000_0520: lambda _: self.memory.switch_cache(True),
            0x4000_0584: lambda _: 80,
            0x4000_0614: self._start_hash,
            0x4000_0618: self._add_to_hash,
            0x4000_061C: self._finish_md5,
            0x4000_0628: self._crc32,
            0x4000_0650: self._start_hash,
            0x4000_065C: self._add_to_hash,
            0x4000_0660: self._finish_sha256,
            0x4000_08AC: self._divide_64,
        }

    def _arguments(self) -> Arguments:
        cpu = self.memory.cpu
        yield from (cpu.reg_read(UC_RISCV_REG_A0 + index) for index in range(8))
        yield from (self.memory.word(address) for address in count(cpu.reg_read(UC_RISCV_REG_SP), 4))

    def _log(self, text: str) -> None:
        self.outcome.boot_log += text

    def _printf(self, arguments: Arguments) -> None:
        def convert(match: re.Match[str]) -> str:
            flags, kind = match.groups()
            if kind == "%":
                return kind
            value = self.memory.text(next(arguments)) if kind == "s" else next(arguments)
            return f"%{flags}{kind.replace('p', 'x')}" % value

        self._log(CONVERSION.sub(convert, self.memory.text(next(arguments))))

    def _reset(self, _: Arguments) -> None:
        errors = [line for line in self.outcome.boot_log.splitlines() if "E (" in line]
        raise ChipFailure("\n".join(["the bootloader gave up", *errors]))

    def _read_flash(self, arguments: Arguments) -> None:
        offset, target, size = next(arguments), next(arguments), next(arguments)
        self.memory.write(target, self.memory.flash[offset : offset + size])

    def _memset(self, arguments: Arguments) -> int:
        target, byte, size = next(arguments), next(arguments), next(arguments)
        self.memory.write(target, bytes([byte & 0xFF]) * size)
        return target

    def _memcpy(self, arguments: Arguments) -> int:
        target = next(arguments)
        self.memory.write(target, self._buffer(arguments))
        return target

    def _memcmp(self, arguments: Arguments) -> int:
        first, second, size = next(arguments), next(arguments), next(arguments)
        left, right = self.memory.read(first, size), self.memory.read(second, size)
        return ((left > right) - (left < right)) & WORD

    def _start_hash(self, arguments: Arguments) -> None:
        self.hashed[next(arguments)] = b""

    def _add_to_hash(self, arguments: Arguments) -> None:
        context = next(arguments)
        self.hashed[context] += self._buffer(arguments)

    def _finish_md5(self, arguments: Arguments) -> None:
        target, context = next(arguments), next(arguments)
        self.memory.write(target, hashlib.md5(self.hashed[context]).digest())

    def _finish_sha256(self, arguments: Arguments) -> None:
        context, target = next(arguments), next(arguments)
        self.memory.write(target, hashlib.sha256(self.hashed[context]).digest())

    def _crc32(self, arguments: Arguments) -> int:
        start = next(arguments)
        return zlib.crc32(self._buffer(arguments), start)

    def _divide_64(self, arguments: Arguments) -> int:
        dividend, divisor = (next(arguments) | next(arguments) << 32 for _ in range(2))
        return dividend // divisor

    def _buffer(self, arguments: Arguments) -> bytes:
        return self.memory.read(next(arguments), next(arguments))
