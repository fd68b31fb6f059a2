"""Moves time on while a program only waits, so that long waits cost little.

A program that reads a register again with the processor and memory in the same state will go on doing so until
something happens, so time goes to the next event. A program that keeps reading a timer is waiting for
a moment that only it knows, so time goes in steps that are small beside the wait so far.
"""

from collections.abc import Callable

from .clock import MICROSECOND, NEVER, Clock

# A step is at most a hundredth of the wait so far. A polled wait may end a step late.
STEPS_IN_A_WAIT = 100
LONGEST_TURN = 50 * MICROSECOND
# Looking at the processor is slow, so it is done for only the first few reads of each round.
READS_IN_A_ROUND = 256
READS_COMPARED = 16
# A handler that only looks at the time is not part of the wait that it interrupts.
READS_IN_A_HANDLER = 6


class Pace:
    def __init__(self, clock: Clock, next_event: Callable[[], int], longest_step: int) -> None:
        self.clock = clock
        self.next_event = next_event
        self.longest_step = longest_step
        # The processor must get to see an interrupt before time moves past it.
        self.horizon = NEVER
        self.reads: list[object] = []
        self.read_count = 0
        self.waiting_since = 0
        self.last_timer_read = 0
        self.reads_since_interrupt = 0

    def note_work(self) -> None:
        self._start_round()
        self.waiting_since = self.clock.now

    def note_interrupt(self) -> None:
        self._start_round()
        self.reads_since_interrupt = 0

    def note_read(self, look: Callable[[], object]) -> None:
        self.read_count += 1
        if self.read_count == READS_IN_A_ROUND:
            self._start_round()
        elif self.read_count > READS_COMPARED:
            return
        elif (state := look()) in self.reads:
            self._skip_to(NEVER)
            self._start_round()
        else:
            self.reads.append(state)

    def note_timer_read(self) -> None:
        self._start_round()
        if self.clock.now - self.last_timer_read > LONGEST_TURN:
            self.waiting_since = self.clock.now
        step = min((self.clock.now - self.waiting_since) // STEPS_IN_A_WAIT, self.longest_step)
        self.reads_since_interrupt += 1
        if self.reads_since_interrupt > READS_IN_A_HANDLER:
            self._skip_to(self.last_timer_read + step)
        self.last_timer_read = self.clock.now

    def _start_round(self) -> None:
        self.reads.clear()
        self.read_count = 0

    def _skip_to(self, time: int) -> None:
        self.clock.now = max(self.clock.now, min(time, self.horizon, self.next_event()))
