"""Moves time on while a program only waits, so that long waits cost little.

A program that reads a register again with the processor and memory in the same state will go on doing so
until something happens, so time goes to the next event. A program that keeps sampling a timer from the same
places is waiting for a moment that only it knows, so time goes in steps that are small beside the wait so far.
"""

from collections.abc import Callable
from typing import NamedTuple

from .clock import MICROSECOND, NEVER, Clock

# A step is at most a hundredth of the wait so far. A polled wait may end a step or two late.
STEPS_IN_A_WAIT = 100
LONGEST_TURN = 50 * MICROSECOND
MOST_SAMPLES_IN_A_HANDLER = 8
# Looking at the processor is slow, so it is done for only the first few reads of each round.
READS_IN_A_ROUND = 256
READS_COMPARED = 16


class Site(NamedTuple):
    """Tells the calls of a routine apart."""

    stack_pointer: int
    return_address: int


class Pace:
    def __init__(self, clock: Clock, next_event: Callable[[], int], longest_step: int) -> None:
        self.clock = clock
        self.next_event = next_event
        self.longest_step = longest_step
        # The processor must get to see an interrupt before time moves past it.
        self.horizon = NEVER
        self.reads: list[object] = []
        self.read_count = 0
        self.sites: set[Site] = set()
        self.waiting_since = 0
        self.last_sample = 0
        self.samples_since_interrupt = 0
        self.stack_of_wait = 0
        self.interrupted = False

    def note_interrupt(self) -> None:
        self._start_round()
        self.interrupted = True
        self.samples_since_interrupt = 0

    def note_work(self, site: Site) -> None:
        self._start_round()
        if not self._in_handler(site):
            self._end_wait()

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

    def note_sample(self, site: Site) -> None:
        self._start_round()
        self.samples_since_interrupt += 1
        if self._in_handler(site):
            return
        if self.clock.now - self.last_sample > LONGEST_TURN and not (self.interrupted and self.stack_of_wait):
            self._end_wait()
        if site not in self.sites:
            self.sites.add(site)
            self.waiting_since = self.clock.now
        step = min((self.clock.now - self.waiting_since) // STEPS_IN_A_WAIT, self.longest_step)
        self._skip_to(self.last_sample + step)
        self.last_sample = self.clock.now
        if self.samples_since_interrupt > MOST_SAMPLES_IN_A_HANDLER:
            self.stack_of_wait = site.stack_pointer
        self.interrupted = False

    def _in_handler(self, site: Site) -> bool:
        """A handler's frames lie below those of the wait that it interrupts, and it is no part of that wait."""
        recent = self.interrupted and self.samples_since_interrupt <= MOST_SAMPLES_IN_A_HANDLER
        return recent and site.stack_pointer < self.stack_of_wait

    def _end_wait(self) -> None:
        self.sites.clear()
        self.stack_of_wait = 0

    def _start_round(self) -> None:
        self.reads.clear()
        self.read_count = 0

    def _skip_to(self, time: int) -> None:
        self.clock.now = max(self.clock.now, min(time, self.horizon, self.next_event()))
