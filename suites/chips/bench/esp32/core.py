"""The registers of a stopped core, in the order in which qemu gives those of its de233_fpu."""

from ..pace import Site
from ..registers import bit, bits

PC = 0
LOOP_BEGIN, LOOP_END, LOOP_COUNT = 33, 34, 35
WINDOW_BASE, WINDOW_START = 37, 38
PS = 41
EPC5, EPS5, EXCSAVE4, EXCSAVE5 = 105, 112, 118, 119
INTENABLE, VECBASE = 126, 127
A0 = 140

WINDOWS = 8
LEVEL_MASK = 0xF
IN_EXCEPTION = 4
WINDOWS_ON = 18
TIMER_INTERRUPT = 6


class Core:
    def __init__(self, registers: list[int]) -> None:
        self.registers = registers

    def __getitem__(self, index: int) -> int:
        return self.registers[index]

    def __setitem__(self, index: int, value: int) -> None:
        self.registers[index] = value

    def state(self) -> tuple[int, ...]:
        return (self[PC], *self.registers[A0:])

    def site(self) -> Site:
        return Site(self[A0 + 1], self[A0])

    def step_over(self, length: int) -> None:
        self[PC] += length
        if self[PC] == self[LOOP_END] and self[LOOP_COUNT] and not bit(self[PS], IN_EXCEPTION):
            self[LOOP_COUNT] -= 1
            self[PC] = self[LOOP_BEGIN]

    def hears_timer(self) -> bool:
        return bool(bit(self[INTENABLE], TIMER_INTERRUPT)) and not bits(self[PS], IN_EXCEPTION, 0)

    def must_spill_for(self, register: int) -> bool:
        """Whether the register still holds a value of a calling routine."""
        if not bit(self[PS], WINDOWS_ON) or bit(self[PS], IN_EXCEPTION):
            return False
        windows = ((self[WINDOW_BASE] + ahead) % WINDOWS for ahead in range(1, register // 4 + 1))
        return any(bit(self[WINDOW_START], window) for window in windows)
