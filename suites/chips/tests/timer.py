"""The timer's interrupt."""

from itertools import pairwise

from bench import CHIPS, Chip, build, equal, near, on


@on(*CHIPS)
def handler_keeps_its_period_in_work_and_in_waits(chip: Chip) -> None:
    run = build("ticks.pas", chip).run(usb_host=True)
    equal((run.uart, run.ended), ("10946\r\n", True))
    near(run.interrupts, run.ms, within=1.5)
    for earlier, later in pairwise(run.changes(4)[1:]):
        near(later.ms - earlier.ms, 1, within=0.01)
