"""Input and Output."""

from bench import CHIPS, Chip, build, equal, near, on


@on(*CHIPS)
def line_is_115200_8n1(chip: Chip) -> None:
    line = build("hello.pas", chip).run().line
    near(line.baud, 115200, within=100)
    equal(line.frame, "8N1")


@on(*CHIPS)
def long_output_waits_for_room(chip: Chip) -> None:
    equal(build("long_output.pas", chip).run().uart, "".join(f"line {number}\r\n" for number in range(1, 101)))


@on(*CHIPS)
def bare_carriage_return_ends_a_line(chip: Chip) -> None:
    run = build("echo_line.pas", chip).run(uart={200: b"abc\r"})
    equal((run.uart[-7:], run.ended), ("<abc>\r\n", True))


@on(*CHIPS)
def line_feed_ends_a_line(chip: Chip) -> None:
    run = build("echo_line.pas", chip).run(uart={200: b"ab", 500: b"c\n"})
    equal((run.uart[-7:], run.ended), ("<abc>\r\n", True))
