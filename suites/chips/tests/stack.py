"""The stack's guard, with the chip's own memory map."""

from bench import CHIPS, Chip, build, equal, on


@on(*CHIPS)
def overflow_is_raised_each_time(chip: Chip) -> None:
    for level in "-O2", "-O0":
        run = build("overflow.pas", chip, level).run()
        equal(run.uart.splitlines()[0], "EStackOverflow kkk")
        equal(("EStackOverflow: " in run.uart, run.ended), (True, True))


@on(*CHIPS)
def handler_has_a_stack_of_its_own(chip: Chip) -> None:
    equal(build("overflow_under_interrupts.pas", chip).run().uart, "20 TRUE\r\n")
