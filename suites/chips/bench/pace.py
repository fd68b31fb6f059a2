"""Moves time on while a program only waits, so that long waits cost little.

A program that reads a register again with the processor in the same state will go on doing so until
something happens, so time goes to the next event. A program that keeps reading a timer is waiting for
a moment that only it knows, so time goes in steps that are small beside the wait so far.
"""

from collections.abc import Callable, Hashable

from .clock import MICROSECOND, MILLISECOND, NEVER, Clock

# A polled wait ends late by at most a hundredth of its length, and by at most LONGEST_STEP, for each step.
STEPS_IN_A_WAIT = 100
LONGEST_STEP = MILLISECOND // 2
LONGEST_TURN = 50 * MICROSECOND
REMEMBERED_READS = 64


class Pace:
    def __init__(self, clock: Clock, next_event: Callable[[], int]) -> None:
        self.clock = clock
        self.next_event = next_event
        # The processor must get to see an interrupt before time moves past it.
        self.horizon = NEVER
        self.reads: set[Hashable] = set()
        self.waiting_since = 0
        self.last_timer_read = 0

    def note_work(self) -> None:
        self.reads.clear()
        self.waiting_since = self.clock.now

    def note_read(self, state: Hashable) -> None:
        if state in self.reads:
            self.skip_to(NEVER)
            self.reads.clear()
        elif len(self.reads) == REMEMBERED_READS:
            self.reads.clear()
        else:
            self.reads.add(state)

    def note_timer_read(self) -> None:
        self.reads.clear()
        if self.clock.now - self.last_timer_read > LONGEST_TURN:
            self.waiting_since = self.clock.now
        step = min((self.clock.now - self.waiting_since) // STEPS_IN_A_WAIT, LONGEST_STEP)
        self.skip_to(self.last_timer_read + step)
        self.last_timer_read = self.clock.now

    def skip_to(self, time: int) -> None:
        self.clock.now = max(self.clock.now, min(time, self.horizon, self.next_event()))
