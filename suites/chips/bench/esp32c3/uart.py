"""The ESP32-C3's UART0, which has a clock divider of its own ahead of the baud divider."""

from collections.abc import Callable

from ..clock import Clock
from ..devices.uart import Uart
from ..outcome import Outcome
from ..registers import Cell, Port, Register, bit, bits
from ..script import Script

BASE = 0x6000_0000
SOURCE_HERTZ = (0, 80_000_000, 17_500_000, 40_000_000)
CLOCKS_ON = 1 << 25 | 1 << 24 | 1 << 22
CORE_RESET = 23
CRYSTAL = 3 << 20
MEMORY_CLOCK = 1 << 28
UPDATE = 31
UPDATES_ITSELF = 30


class C3Uart(Uart):
    def __init__(self, clock: Clock, script: Script, outcome: Outcome, has_pin: Callable[[], bool]) -> None:
        super().__init__(clock, script, outcome, has_pin)
        self.config.value |= MEMORY_CLOCK
        self.source = Cell(CLOCKS_ON | CRYSTAL | 1 << 12, self.reconfigure)
        self.identity = Cell(1 << UPDATES_ITSELF | 0x500, self._synchronise)

    def registers(self) -> dict[int, Register]:
        return self.common_registers(BASE) | {
            BASE: Port(self.receive, self.send),
            BASE + 0x6C: Port(lambda: self.sender_state() << 4),
            BASE + 0x78: self.source,
            BASE + 0x80: self.identity,
        }

    def baud(self) -> float:
        source = self.source.value
        divider = bits(self.divider.value, 11, 0) + bits(self.divider.value, 23, 20) / 16
        powered = source & CLOCKS_ON == CLOCKS_ON and self.config.value & MEMORY_CLOCK
        if not powered or bit(source, CORE_RESET) or not divider:
            return 0
        fraction = bits(source, 11, 6) / bits(source, 5, 0) if bits(source, 5, 0) else 0
        return SOURCE_HERTZ[bits(source, 21, 20)] / (bits(source, 19, 12) + 1 + fraction) / divider

    def reconfigure(self) -> None:
        if bit(self.identity.value, UPDATES_ITSELF):
            super().reconfigure()

    def _synchronise(self) -> None:
        if bits(self.identity.value, UPDATE, UPDATES_ITSELF):
            super().reconfigure()
        self.identity.value &= ~(1 << UPDATE)
