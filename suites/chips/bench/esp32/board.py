"""The ESP32's devices, at their addresses, as the bootloader leaves them."""

from ..bus import Bus
from ..clock import Clock
from ..devices.gpio import Bank, Gpio, PinLayout, RtcPad
from ..devices.noise import Noise
from ..devices.watchdogs import ENABLE, StagedWatchdog, rtc_watchdog, timer_group_watchdog
from ..outcome import Outcome
from ..script import Script
from .timers import GroupTimer
from .uart import Esp32Uart

GPIO = 0x3FF4_4000
RTC = 0x3FF4_8000
RTC_IO = 0x3FF4_8400
IO_MUX = 0x3FF4_9000
TIMER_GROUP = 0x3FF5_F000
RANDOM_ON_BOTH_BUSES = (0x3FF7_5144, 0x6003_5144)
SLOW_HERTZ = 150_000
RESET_EVERYTHING = 4 << 28

PAD_ORDER = (
    *(36, 37, 38, 39, 34, 35, 32, 33, 25, 26, 27, 14, 12, 13, 15, 2, 0, 4),
    *(16, 17, 9, 10, 11, 6, 7, 8, 5, 18, 19, 20, 21, 22, 3, 1, 23),
)
TOUCH_PADS = {pin: RTC_IO + 0x94 + 4 * index for index, pin in enumerate((4, 0, 2, 15, 13, 12, 14, 27))}

PINS = PinLayout(
    banks=[
        Bank(out=GPIO + 0x04, enable=GPIO + 0x20, input=GPIO + 0x3C),
        Bank(out=GPIO + 0x10, enable=GPIO + 0x2C, input=GPIO + 0x40),
    ],
    pads={pin: IO_MUX + 4 + 4 * index for index, pin in enumerate(PAD_ORDER)},
    pin_registers=GPIO + 0x88,
    output_selectors=GPIO + 0x530,
    gpio_signal=256,
    gpio_function=2,
    also_gpio_in_function_0=frozenset(PAD_ORDER) - {1, 3, *range(6, 16)},
    pulled_up_at_reset=frozenset({1, 3, 5}),
    # The other two of the flash's six are free unless it runs in a quad mode.
    flash_pins=frozenset({6, 7, 8, 11}),
    uart_send_pin=1,
    input_only=frozenset(range(34, 40)),
    rtc_pads={
        **{pin: RtcPad(address, pull_up=27, taken_by_rtc=19) for pin, address in TOUCH_PADS.items()},
        25: RtcPad(RTC_IO + 0x84, pull_up=27, taken_by_rtc=17),
        26: RtcPad(RTC_IO + 0x88, pull_up=27, taken_by_rtc=17),
        32: RtcPad(RTC_IO + 0x8C, pull_up=22, taken_by_rtc=17),
        33: RtcPad(RTC_IO + 0x8C, pull_up=27, taken_by_rtc=18),
    },
    rtc_reset_values={
        **{TOUCH_PADS[pin]: 1 << 27 for pin in (0, 14, 15)},
        **{TOUCH_PADS[pin]: 1 << 28 for pin in (2, 4, 12, 13)},
    },
)


def assemble(clock: Clock, script: Script, outcome: Outcome) -> Bus:
    gpio = Gpio(PINS, clock, script, outcome)
    devices = [
        Esp32Uart(clock, script, outcome, gpio.uart_has_its_pin),
        gpio,
        GroupTimer(TIMER_GROUP, clock),
        Noise(*RANDOM_ON_BOTH_BUSES),
        *_watchdogs(clock, outcome),
    ]
    return Bus(devices, clock, outcome, script)


def _watchdogs(clock: Clock, outcome: Outcome) -> list[StagedWatchdog]:
    """The bootloader takes both out of flash-boot mode, gives the RTC's nine seconds, and locks them."""
    rtc = StagedWatchdog(rtc_watchdog(RTC + 0x8C, flash_boot_bit=10, hertz=SLOW_HERTZ), clock, outcome)
    group = StagedWatchdog(timer_group_watchdog(TIMER_GROUP), clock, outcome)
    rtc.config.value = 1 << ENABLE | RESET_EVERYTHING
    rtc.timeouts[0].value = 9 * SLOW_HERTZ
    group.config.value = 0
    rtc.protection.value = group.protection.value = 0
    return [rtc, group]
