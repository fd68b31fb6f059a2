"""Unit Esp: pins, time, the serial port and the timer interrupt."""

from pathlib import Path

from bench import CHIPS, ESP32, ESP32C3, Chip, build, equal, near, on

EXAMPLES = Path(__file__).resolve().parents[3] / "examples/blink"
PINS = {
    ESP32C3: [*range(11), 18, 19],
    ESP32: [0, 2, 4, 5, *range(12, 20), 21, 22, 23, 25, 26, 27, 32, 33],
}


def check_blinking(example: str, chip: Chip) -> None:
    run = build(EXAMPLES / example, chip).run(ms=1700, uart={1100: b"100\r", 1250: b"x\r\n", 1450: b"0\n"})
    lines = ["blinking every 500 ms", "blinking every 100 ms", "not a number of milliseconds: x", "off"]
    equal(run.uart.splitlines(), lines)
    equal(run.levels(2), [0, 1, 0, 1, 0, 1, 0])
    for change, ms in zip(run.changes(2), [0, 500, 1000, 1200, 1300, 1400, 1450]):
        near(change.ms, ms, within=5)


@on(*CHIPS)
def pascal_example_blinks_and_answers(chip: Chip) -> None:
    check_blinking("blink.pas", chip)


@on(*CHIPS)
def python_example_blinks_and_answers(chip: Chip) -> None:
    check_blinking("blink.py", chip)


@on(*CHIPS)
def every_pin_has_every_mode(chip: Chip) -> None:
    run = build("pin_modes.pas", chip).run()
    readings, complaint, error = run.uart.splitlines()[:3]
    equal(readings, "101" * len(PINS[chip]))
    equal({pin: run.levels(pin) for pin in PINS[chip]}, {pin: [0, 1, 0, None] for pin in PINS[chip]})
    equal((complaint[:14], error[:17]), ("Esp: this chip", "Runtime error 201"))


@on(*CHIPS)
def lamp_follows_the_button(chip: Chip) -> None:
    run = build("button.pas", chip).run(pins={9 if chip is ESP32C3 else 35: {0: 0, 30: 1, 60: 0}})
    equal(run.levels(4), [0, 1, 0])
    near(run.changes(4)[1].ms, 50, within=2)
    near(run.ms, 100, within=2)


@on(*CHIPS)
def serial_settings_change_between_bytes(chip: Chip) -> None:
    run = build("serial_settings.pas", chip).run(uart={100: b"\r\n"})
    equal(run.uart, "abcFALSE\r\n")
    for sent, (baud, frame) in zip(run.sent, [(115200, "8N1"), (9600, "7E2"), (300, "8O1"), (921600, "8N1")]):
        near(sent.line.baud, baud, within=baud / 500)
        equal(sent.line.frame, frame)


@on(*CHIPS)
def interrupts_disturb_nothing(chip: Chip) -> None:
    for level in "-O2", "-O0":
        equal(build("busy_interrupts.pas", chip, level).run(ms=3000).uart, "0\r\nTRUE 0 0\r\n")


@on(*CHIPS)
def exception_in_a_handler_ends_the_program(chip: Chip) -> None:
    run = build("raising_handler.pas", chip).run(ms=7000, poll_step_ms=20)
    equal((run.uart[:21], run.ended), ("55\r\nRuntime error 217", True))
