"""The interrupt matrix and controller. The system timer's target 0 is the only source that ever fires."""

from ..clock import NEVER
from ..registers import Cell, Device, Port, Register, bit, bits
from .systimer import SystemTimer

BASE = 0x600C_2000
SOURCES = 62
TIMER_SOURCE = 37


class Interrupts(Device):
    def __init__(self, timer: SystemTimer) -> None:
        self.timer = timer
        self.routes = [Cell() for _ in range(SOURCES)]
        self.priorities = [Cell() for _ in range(32)]
        self.enabled, self.edge_triggered, self.threshold = Cell(), Cell(), Cell()
        self.clearing = Cell(0, self.catch_up)
        self.levels = 0
        self.edges = 0

    def registers(self) -> dict[int, Register]:
        return {
            **{BASE + 4 * source: route for source, route in enumerate(self.routes)},
            **{BASE + 0x114 + 4 * line: priority for line, priority in enumerate(self.priorities)},
            BASE + 0x104: self.enabled,
            BASE + 0x108: self.edge_triggered,
            BASE + 0x10C: self.clearing,
            BASE + 0x110: Port(lambda: self._raised() & self.enabled.value),
            BASE + 0x194: self.threshold,
        }

    def catch_up(self) -> None:
        self.timer.catch_up()
        levels = self.timer.interrupting() << self._line()
        self.edges = (self.edges | levels & ~self.levels) & ~self.clearing.value
        self.levels = levels

    def pending(self) -> int | None:
        """The line that asks for the processor."""
        return self._line() if self._is_open() and bit(self._raised(), self._line()) else None

    def next_interrupt(self) -> int:
        return self.timer.next_event() if self._is_open() and self.timer.interrupt_enable.value & 1 else NEVER

    def _line(self) -> int:
        return bits(self.routes[TIMER_SOURCE].value, 4, 0)

    def _raised(self) -> int:
        return self.levels & ~self.edge_triggered.value | self.edges & self.edge_triggered.value

    def _is_open(self) -> bool:
        line = self._line()
        priority = bits(self.priorities[line].value, 3, 0)
        return bool(line and bit(self.enabled.value, line)) and priority >= max(bits(self.threshold.value, 3, 0), 1)
