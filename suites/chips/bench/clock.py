"""Simulated time, in nanoseconds since the app's first instruction."""

from dataclasses import dataclass

MICROSECOND = 1_000
MILLISECOND = 1_000_000
SECOND = 1_000_000_000
NEVER = 1 << 80

# About 1.3 cycles at the 80 MHz that both bootloaders leave.
INSTRUCTION = 16
DEVICE_ACCESS = 50


@dataclass
class Clock:
    now: int = 0

    @property
    def ms(self) -> float:
        return self.now / MILLISECOND

    def ticks(self, hertz: int) -> int:
        return self.now * hertz // SECOND


def from_ms(ms: float) -> int:
    return round(ms * MILLISECOND)


def time_of_tick(tick: int, hertz: int) -> int:
    return -(-tick * SECOND // hertz)
