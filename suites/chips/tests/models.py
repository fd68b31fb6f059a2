"""The models notice the mistakes that they are there to notice."""

from typing import Any

from bench import CHIPS, ESP32, ESP32C3, Chip, Firmware, Outcome, build, equal, fails, near, on

Command = tuple[str, int, int]

GPIO = {ESP32C3: 0x6000_4000, ESP32: 0x3FF4_4000}
UART = {ESP32C3: 0x6000_0000, ESP32: 0x3FF4_0000}
FLASH = {ESP32C3: 0x3C00_0020, ESP32: 0x3F40_0020}
PAD_4 = {ESP32C3: 0x6000_9014, ESP32: 0x3FF4_9048}
GPIO_FUNCTION = {ESP32C3: 1 << 12, ESP32: 2 << 12}
RTC_WATCHDOG = {ESP32C3: 0x6000_8090, ESP32: 0x3FF4_808C}
INPUT_ENABLE = 1 << 9
PULL_UP = 1 << 8


def monitor(chip: Chip, *commands: Command, **script: Any) -> Outcome:
    text = "".join(f"{letter}{address} {value} " for letter, address, value in [*commands, ("q", 0, 0)])
    return build("monitor.pas", chip, "-O0").run(uart={1: text.encode()}, **script)


@on(*CHIPS)
def damaged_app_does_not_start(chip: Chip) -> None:
    with fails("hecksum"):
        Firmware(chip, build("hello.pas", chip).flash.replace(b"Hello, chip", b"Jello, chip")).run()


@on(*CHIPS)
def stray_accesses_fail(chip: Chip) -> None:
    for address in (0, 0x3FCE_0000, 0x9000_0000):
        with fails(f"outside the memory map at {address:#010x}"):
            monitor(chip, ("r", address, 1))
    with fails("write to read-only memory"):
        monitor(chip, ("w", FLASH[chip], 1))
    with fails("not a modelled register"):
        monitor(chip, ("w", GPIO[chip] + 0x7F0, 1))
    with fails("8-bit write"):
        monitor(chip, ("b", GPIO[chip] + 4, 1))


@on(*CHIPS)
def uart_mistakes_fail(chip: Chip) -> None:
    with fails("overflowed"):
        monitor(chip, ("f", 0x6000_0000, 140))
    with fails("changed while it was sending"):
        monitor(chip, ("f", 0x6000_0000, 100), ("w", UART[chip] + 0x14, 100))


@on(*CHIPS)
def running_watchdog_fails_unless_locked_out(chip: Chip) -> None:
    start = ("w", RTC_WATCHDOG[chip], 0xC000_0000)
    monitor(chip, start)
    with fails("the RTC watchdog"):
        monitor(chip, ("w", RTC_WATCHDOG[chip] + 0x18, 0x50D8_3AA1), start)


@on(*CHIPS)
def pin_drives_only_as_gpio(chip: Chip) -> None:
    drive = [("w", GPIO[chip] + 0x08, 16), ("w", GPIO[chip] + 0x24, 16)]
    equal(monitor(chip, ("w", PAD_4[chip], 3 << 12), *drive).levels(4), [])
    equal(monitor(chip, ("w", PAD_4[chip], GPIO_FUNCTION[chip]), *drive).levels(4), [1])


@on(*CHIPS)
def pin_reads_only_when_enabled(chip: Chip) -> None:
    read = ("r", GPIO[chip] + 0x3C, 16)
    equal(monitor(chip, read, ("w", PAD_4[chip], INPUT_ENABLE), read, pins={4: {0: 1}}).uart.split(), ["0", "16"])


@on(ESP32)
def rtc_pad_takes_its_pull_from_the_rtc(chip: Chip) -> None:
    read = ("r", GPIO[chip] + 0x3C, 16)
    run = monitor(chip, ("w", PAD_4[chip], INPUT_ENABLE | PULL_UP), read, ("w", 0x3FF4_8494, 1 << 27), read)
    equal(run.uart.split(), ["0", "16"])


@on(ESP32C3)
def usb_keeps_its_pins_until_told(chip: Chip) -> None:
    drive = ("w", GPIO[chip] + 0x24, 1 << 18)
    equal(monitor(chip, drive).levels(18), [])
    equal(monitor(chip, drive, ("w", 0x6004_3018, 0)).levels(18), [0])


@on(ESP32C3)
def usb_host_empties_the_queue(chip: Chip) -> None:
    data, status = 0x6004_3000, 0x6004_3004
    packet, flush = ("f", data, 64), ("w", status, 1)
    equal(monitor(chip, packet, flush, usb_host=True).usb[:64], "x" * 64)
    equal(monitor(chip, packet, ("r", status, 2)).uart.split(), ["0"])


@on(*CHIPS)
def polled_second_takes_a_second_in_every_run(chip: Chip) -> None:
    firmware = build("polled_second.pas", chip, "-O0")
    run = firmware.run(2000)
    near(run.ms, 1000, within=1.2)
    equal(firmware.run(2000), run)
