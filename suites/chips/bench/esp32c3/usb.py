"""The serial port of the USB-Serial-JTAG controller, with or without a host that reads it."""

from collections import deque
from collections.abc import Callable

from ..clock import MICROSECOND, NEVER, Clock, from_ms
from ..failure import ChipFailure
from ..outcome import Outcome
from ..registers import Cell, Device, Port, Register, bit
from ..script import Script

BASE = 0x6004_3000
PACKET_SIZE = 64
HOST_LATENCY = 100 * MICROSECOND
PAD_ENABLE = 14
PLUS_PULL_UP = 9
PINS = (18, 19)


class UsbSerial(Device):
    def __init__(self, clock: Clock, script: Script, outcome: Outcome, pads_changed: Callable[[], None]) -> None:
        self.clock = clock
        self.outcome = outcome
        self.has_host = script.usb_host
        self.config = Cell(1 << PAD_ENABLE | 1 << PLUS_PULL_UP, pads_changed)
        self.packet = bytearray()
        self.transfer = bytearray()
        self.offered_at: int | None = None
        self.typed = deque((from_ms(ms), byte) for ms, text in sorted(script.usb.items()) for byte in text)

    def registers(self) -> dict[int, Register]:
        return {
            BASE: Port(self._receive, self._send),
            BASE + 4: Port(self._status, self._flush),
            BASE + 0x18: self.config,
        }

    def has_pin(self, pin: int) -> bool:
        return pin in PINS and bool(bit(self.config.value, PAD_ENABLE))

    def catch_up(self) -> None:
        if self._collection() <= self.clock.now:
            self._collect()

    def next_event(self) -> int:
        return min(self._collection(), self._arrival() if self._arrival() > self.clock.now else NEVER)

    def finish(self) -> None:
        if self._collection() != NEVER:
            self._collect()

    def _connected(self) -> bool:
        return self.has_host and self.has_pin(PINS[0])

    def _collection(self) -> int:
        return self.offered_at + HOST_LATENCY if self.offered_at is not None and self._connected() else NEVER

    def _arrival(self) -> int:
        return self.typed[0][0] if self.typed and self._connected() else NEVER

    def _collect(self) -> None:
        self.transfer += self.packet
        # A full packet tells the host that more follows, so it shows nothing until a shorter one, even an empty one.
        if len(self.packet) < PACKET_SIZE:
            self.outcome.usb_bytes += self.transfer
            self.transfer.clear()
        self.packet.clear()
        self.offered_at = None

    def _status(self) -> int:
        return (self.offered_at is None) << 1 | (self._arrival() <= self.clock.now) << 2

    def _send(self, value: int) -> None:
        # The chip drops a byte for which it has no room.
        if self.offered_at is None:
            self.packet.append(value & 0xFF)
            self._flush(len(self.packet) == PACKET_SIZE)

    def _flush(self, value: int) -> None:
        if value & 1 and self.offered_at is None:
            self.offered_at = self.clock.now

    def _receive(self) -> int:
        if self._arrival() > self.clock.now:
            raise ChipFailure("the USB serial port was read while empty")
        return self.typed.popleft()[1]
