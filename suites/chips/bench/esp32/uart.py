"""The ESP32's UART0, which is on two buses."""

from collections.abc import Callable

from ..clock import Clock
from ..devices.uart import QUEUE_SIZE, Uart
from ..failure import ChipFailure
from ..outcome import Outcome
from ..registers import Cell, Port, Register, bit, bits
from ..script import Script

BASE = 0x3FF4_0000
SECOND_BUS = 0x6000_0000
USES_APB_CLOCK = 27
DELAYS_AFTER_STOP = 2
APB_HERTZ = 80_000_000
REFERENCE_HERTZ = 1_000_000
DIVIDER_FOR_115200 = 7 << 20 | 694


class Esp32Uart(Uart):
    def __init__(self, clock: Clock, script: Script, outcome: Outcome, has_pin: Callable[[], bool]) -> None:
        super().__init__(clock, script, outcome, has_pin)
        self.rs485 = Cell(0, self.reconfigure)
        self.config.value |= 1 << USES_APB_CLOCK
        self.divider.write(DIVIDER_FOR_115200)

    def registers(self) -> dict[int, Register]:
        return self.common_registers(BASE) | {
            BASE: Port(self.receive, _refuse),
            BASE + 0x44: self.rs485,
            BASE + 0x60: Port(self._receive_positions),
            SECOND_BUS: Port(self.receive, self.send),
        }

    def stop_bits(self) -> float | None:
        """The setting for two is faulty. ESP-IDF adds a delay of one bit instead."""
        stop = super().stop_bits()
        return None if stop in (None, 2) else stop + bit(self.rs485.value, DELAYS_AFTER_STOP)

    def status(self) -> int:
        return super().status() | self.sender_state() << 24

    def baud(self) -> float:
        divider = bits(self.divider.value, 19, 0) + bits(self.divider.value, 23, 20) / 16
        hertz = APB_HERTZ if bit(self.config.value, USES_APB_CLOCK) else REFERENCE_HERTZ
        return hertz / divider if divider else 0

    def _receive_positions(self) -> int:
        return (self.taken + len(self.received)) % QUEUE_SIZE << 13 | self.taken % QUEUE_SIZE << 2


def _refuse(_: int) -> None:
    raise ChipFailure(f"the chip can lose a byte written to {BASE:#010x}: UART0 takes them at {SECOND_BUS:#010x}")
