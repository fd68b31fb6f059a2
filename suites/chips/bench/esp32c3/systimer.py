"""Unit 0 and target 0 of the system timer."""

from ..clock import NEVER, Clock, time_of_tick
from ..failure import ChipFailure
from ..registers import WORD, Cell, Device, Port, Register, bit, bits

BASE = 0x6002_3000
HERTZ = 16_000_000
# It has counted since reset, while the bootloader ran.
COUNT_AT_ENTRY = HERTZ // 16
TARGET_ENABLE = 24
UNIT_ENABLE = 30
CONFIG_AT_RESET = 1 << UNIT_ENABLE | 3 << 25
UPDATE = 30
VALID = 29
PERIODIC = 30
OTHER_UNIT = 31


class SystemTimer(Device):
    keeps_time = True

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.config = Cell(CONFIG_AT_RESET, self._check)
        self.target_config = Cell(0, self._check)
        self.target_high, self.target_low = Cell(), Cell()
        self.interrupt_enable = Cell()
        self.snapshot: int | None = None
        self.raised = 0
        self.period = 0
        self.period_start = 0
        self.alarm: int | None = None

    def registers(self) -> dict[int, Register]:
        registers: dict[int, Register] = {
            0x00: self.config,
            0x04: Port(lambda: (self.snapshot is not None) << VALID, self._take_snapshot, samples_time=True),
            0x1C: self.target_high,
            0x20: self.target_low,
            0x34: self.target_config,
            0x40: Port(lambda: (self.snapshot or 0) >> 32),
            0x44: Port(lambda: (self.snapshot or 0) & WORD),
            0x50: Port(write=self._load_target),
            0x64: self.interrupt_enable,
            0x68: Port(lambda: self.raised),
            0x6C: Port(write=self._clear),
            0x70: Port(self.interrupting),
        }
        return {BASE + offset: register for offset, register in registers.items()}

    def interrupting(self) -> int:
        return self.raised & self.interrupt_enable.value

    def catch_up(self) -> None:
        if self.next_event() > self.clock.now:
            return
        self.raised = 1
        if bit(self.target_config.value, PERIODIC):
            self.period_start += (self._count() - self.period_start) // self.period * self.period
        else:
            self.alarm = None

    def next_event(self) -> int:
        due = self.alarm
        if bit(self.target_config.value, PERIODIC):
            due = self.period_start + self.period if self.period else None
        if due is None or not bit(self.config.value, TARGET_ENABLE):
            return NEVER
        return time_of_tick(due - COUNT_AT_ENTRY, HERTZ)

    def _count(self) -> int:
        return COUNT_AT_ENTRY + self.clock.ticks(HERTZ)

    def _check(self) -> None:
        if not bit(self.config.value, UNIT_ENABLE) or bit(self.target_config.value, OTHER_UNIT):
            raise ChipFailure("the system timer's unit 0 was stopped, or target 0 was given to unit 1")

    def _take_snapshot(self, value: int) -> None:
        if bit(value, UPDATE):
            self.snapshot = self._count()

    def _load_target(self, value: int) -> None:
        if bit(value, 0):
            self.period = bits(self.target_config.value, 25, 0)
            self.period_start = self._count()
            self.alarm = bits(self.target_high.value, 19, 0) << 32 | self.target_low.value

    def _clear(self, value: int) -> None:
        self.raised &= ~value
