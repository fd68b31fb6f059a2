"""UART0: two queues of 128 bytes, and a line that takes its time."""

from collections import deque
from collections.abc import Callable

from ..clock import NEVER, SECOND, Clock, from_ms
from ..failure import ChipFailure
from ..outcome import Line, Outcome, SentByte
from ..registers import Cell, Device, Port, Register, bit, bits
from ..script import Script

QUEUE_SIZE = 128
FRAME_8N1 = 0x1C
STOP_BITS = {1: 1.0, 2: 1.5, 3: 2.0}
RESET_RECEIVE_QUEUE = 17
RESET_SEND_QUEUE = 18
# Break, IrDA, loopback, flow control and inverted data lines.
UNMODELLED_MODES = 1 << 8 | 1 << 14 | 1 << 15 | 1 << 16 | 1 << 19 | 1 << 22
SENDING_DATA = 2


class Uart(Device):
    """What both chips share. Each adds its registers and its clock."""

    def __init__(self, clock: Clock, script: Script, outcome: Outcome, has_pin: Callable[[], bool]) -> None:
        self.clock = clock
        self.outcome = outcome
        self.has_pin = has_pin
        self.divider = Cell(0x2B6, self.reconfigure)
        self.config = Cell(FRAME_8N1, self._configure)
        self.line = Line(115200, "8N1")
        self.bits_in_a_frame = 10.0
        self.departures: deque[int] = deque()
        self.received: deque[int] = deque()
        self.typed = deque((from_ms(ms), byte) for ms, text in sorted(script.uart.items()) for byte in text)
        self.last_arrival = 0
        self.taken = 0

    def baud(self) -> float:
        raise NotImplementedError

    def stop_bits(self) -> float | None:
        return STOP_BITS.get(bits(self.config.value, 5, 4))

    def common_registers(self, base: int) -> dict[int, Register]:
        return {base + 0x14: self.divider, base + 0x1C: Port(self.status), base + 0x20: self.config}

    def status(self) -> int:
        # The byte on the line has left the queue.
        return max(len(self.departures) - 1, 0) << 16 | len(self.received)

    def sender_state(self) -> int:
        return SENDING_DATA if self.departures else 0

    def send(self, value: int) -> None:
        if len(self.departures) > QUEUE_SIZE:
            raise ChipFailure("UART0's transmit queue overflowed")
        if not self.line.baud:
            raise ChipFailure("UART0 was given a byte while it has no clock")
        start = self.departures[-1] if self.departures else self.clock.now
        self.departures.append(start + self._frame_time())
        if self.has_pin():
            self.outcome.sent.append(SentByte(self.clock.ms, value & (1 << int(self.line.frame[0])) - 1, self.line))

    def receive(self) -> int:
        if not self.received:
            raise ChipFailure("UART0's receive queue was read while empty")
        self.taken += 1
        return self.received.popleft()

    def reconfigure(self) -> None:
        config = self.config.value
        data, stop = 5 + bits(config, 3, 2), self.stop_bits()
        if stop is None or config & UNMODELLED_MODES:
            raise ChipFailure(f"UART0's CONF0 of {config:#x} is invalid or not modelled")
        parity = "EO"[bit(config, 0)] if bit(config, 1) else "N"
        line = Line(round(self.baud()), f"{data}{parity}{stop:g}")
        if line != self.line and self.departures:
            raise ChipFailure("UART0's speed or frame changed while it was sending")
        self.line = line
        self.bits_in_a_frame = 1 + data + bit(config, 1) + stop

    def catch_up(self) -> None:
        while self.departures and self.departures[0] <= self.clock.now:
            self.departures.popleft()
        while (arrival := self._next_arrival()) <= self.clock.now:
            self.last_arrival = arrival
            byte = self.typed.popleft()[1]
            if len(self.received) < QUEUE_SIZE:
                self.received.append(byte)

    def next_event(self) -> int:
        return min(self._next_arrival(), self.departures[0] if self.departures else NEVER)

    def finish(self) -> None:
        self.outcome.line = self.line

    def _configure(self) -> None:
        if bit(self.config.value, RESET_SEND_QUEUE) and len(self.departures) > 1:
            raise ChipFailure("UART0's transmit queue was reset before it had drained")
        if bit(self.config.value, RESET_RECEIVE_QUEUE):
            self.received.clear()
        self.reconfigure()

    def _next_arrival(self) -> int:
        if not self.typed or not self.line.baud:
            return NEVER
        return max(self.typed[0][0], self.last_arrival) + self._frame_time()

    def _frame_time(self) -> int:
        return round(self.bits_in_a_frame * SECOND / self.line.baud)
