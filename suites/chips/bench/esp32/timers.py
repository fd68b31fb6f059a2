"""Timer 0 of a timer group, and the core's own cycle counter."""

from ..clock import SECOND, Clock, time_of_tick
from ..failure import ChipFailure
from ..registers import WORD, Cell, Device, Port, Register, bit, bits

HERTZ = 80_000_000
ENABLE = 31
COUNTS_UP = 30
ALARM = 10
CONFIG_AT_RESET = 1 << COUNTS_UP | 1 << 29 | 1 << 13
# It has counted since reset, while the bootloader ran.
CYCLES_AT_ENTRY = HERTZ // 4


class GroupTimer(Device):
    keeps_time = True

    def __init__(self, base: int, clock: Clock) -> None:
        self.base = base
        self.clock = clock
        self.config = CONFIG_AT_RESET
        self.load_low, self.load_high = Cell(), Cell()
        self.start_count = 0
        self.start_tick = 0
        self.snapshot = 0

    def registers(self) -> dict[int, Register]:
        return {
            self.base: Port(lambda: self.config, self._configure),
            self.base + 0x04: Port(lambda: self.snapshot & WORD),
            self.base + 0x08: Port(lambda: self.snapshot >> 32),
            self.base + 0x0C: Port(write=self._take_snapshot, samples_time=True),
            self.base + 0x18: self.load_low,
            self.base + 0x1C: self.load_high,
            self.base + 0x20: Port(write=lambda _: self._restart(self.load_high.value << 32 | self.load_low.value)),
        }

    def _count(self) -> int:
        field = bits(self.config, 28, 13)
        divider = max(field, 2) if field else 0x1_0000
        steps = (self.clock.ticks(HERTZ) - self.start_tick) // divider * bit(self.config, ENABLE)
        return (self.start_count + (steps if bit(self.config, COUNTS_UP) else -steps)) % (1 << 64)

    def _restart(self, count: int) -> None:
        self.start_count = count
        self.start_tick = self.clock.ticks(HERTZ)

    def _configure(self, value: int) -> None:
        if bit(value, ALARM):
            raise ChipFailure("the timer group's alarm is not modelled")
        self._restart(self._count())
        self.config = value

    def _take_snapshot(self, _: int) -> None:
        self.snapshot = self._count()


class CoreTimer:
    """CCOUNT and CCOMPARE0. The interrupt is raised from when they meet until CCOMPARE0 is written."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.offset = CYCLES_AT_ENTRY
        self.compare = 0
        self.due = 0
        self.set_compare(0)

    def count(self) -> int:
        return self.offset + self.clock.ticks(HERTZ) & WORD

    def set_count(self, value: int) -> None:
        self.offset = value - self.clock.ticks(HERTZ)
        if not self.raised():
            self.set_compare(self.compare)

    def set_compare(self, value: int) -> None:
        self.compare = value
        self.due = time_of_tick(self.clock.ticks(HERTZ) + (value - self.count() - 1 & WORD) + 1, HERTZ)

    def raised(self) -> bool:
        return self.due <= self.clock.now

    def cycles_left(self) -> int:
        return max(self.due - self.clock.now, 0) * HERTZ // SECOND
