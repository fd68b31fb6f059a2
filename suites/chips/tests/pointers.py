"""Registers through plain pointers."""

from bench import CHIPS, ESP32C3, Chip, build, equal, near, on


@on(ESP32C3)
def every_access_happens(chip: Chip) -> None:
    run = build("raw_registers.pas", chip).run(pins={5: {300: 0}})
    equal(run.written(0x6000_4004), [16, 0, 16, 0, 16])
    equal(run.levels(4), [0, 1, 0, 1, 0, 1])
    near(run.changes(4)[-1].ms, 300, within=0.1)


@on(*CHIPS)
def every_form_of_access_happens_whole(chip: Chip) -> None:
    passed_on = [1, 1, 2, *range(10, 22), 17]
    parts = [0, 1, 0xB, 0x120B, 0x3120B, 0x3100B, 0x3102B, 0x3002B]
    by_the_library = [30, 30, 31, 0, 1, 2, 18, 16, 16]
    for level in "-O2", "-O0":
        run = build("register_forms.pas", chip, level).run()
        equal(run.written(0x60004004 if chip is ESP32C3 else 0x3FF44004), passed_on + parts + by_the_library)
        equal(run.uart, "43 3 5 TRUE TRUE\r\n")


@on(*CHIPS)
def empty_loop_takes_its_time(chip: Chip) -> None:
    _, on_at, off_at = (change.ms for change in build("counted_delay.pas", chip).run().changes(4))
    equal(off_at - on_at > 1, True)
