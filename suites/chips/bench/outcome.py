"""What was seen of a run. Times are milliseconds since the app started."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .script import Level


class Line(NamedTuple):
    """A UART's settings. The frame is written as in `8N1`."""

    baud: int
    frame: str


class SentByte(NamedTuple):
    ms: float
    value: int
    line: Line


class PinChange(NamedTuple):
    ms: float
    pin: int
    level: Level


class Write(NamedTuple):
    ms: float
    address: int
    value: int


@dataclass
class Outcome:
    ms: float = 0
    ended: bool = False
    boot_log: str = ""
    line: Line = Line(0, "")
    sent: list[SentByte] = field(default_factory=list)
    usb_bytes: bytearray = field(default_factory=bytearray)
    pin_changes: list[PinChange] = field(default_factory=list)
    pulls: dict[int, Level] = field(default_factory=dict)
    writes: list[Write] = field(default_factory=list)
    interrupts: int = 0

    @property
    def uart(self) -> str:
        return bytes(byte.value for byte in self.sent).decode(errors="backslashreplace")

    @property
    def usb(self) -> str:
        return self.usb_bytes.decode(errors="backslashreplace")

    def changes(self, pin: int) -> list[PinChange]:
        return [change for change in self.pin_changes if change.pin == pin]

    def levels(self, pin: int) -> list[Level]:
        return [change.level for change in self.changes(pin)]

    def written(self, address: int) -> list[int]:
        return [write.value for write in self.writes if write.address == address]
