"""Registers, and the devices that own them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from .clock import NEVER

WORD = 0xFFFF_FFFF


def bits(value: int, high: int, low: int) -> int:
    return value >> low & (1 << high - low + 1) - 1


def bit(value: int, index: int) -> int:
    return value >> index & 1


@dataclass(frozen=True)
class Port:
    """A register that acts. One without `read` reads as zero; one without `write` must not be written."""

    read: Callable[[], int] = lambda: 0
    write: Callable[[int], None] | None = None
    # Writing it takes a snapshot of a timer.
    samples_time: bool = False


@dataclass
class Cell:
    """A register that keeps what is written to it."""

    value: int = 0
    changed: Callable[[], None] = lambda: None
    samples_time: ClassVar[bool] = False

    def read(self) -> int:
        return self.value

    def write(self, value: int) -> None:
        self.value = value
        self.changed()


Register = Port | Cell


class Device:
    # A loop that touches only such devices is waiting for time to pass.
    keeps_time = False

    def registers(self) -> dict[int, Register]:
        raise NotImplementedError

    def catch_up(self) -> None:
        """Does what has fallen due by now."""

    def next_event(self) -> int:
        """When the device next changes of its own accord."""
        return NEVER

    def finish(self) -> None:
        """Passes judgement, and reports, at the end of a run."""
