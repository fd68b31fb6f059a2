"""The ESP32-C3's devices, at their addresses."""

from ..bus import Bus
from ..clock import Clock
from ..devices.gpio import Bank, Gpio, PinLayout
from ..devices.noise import Noise
from ..devices.watchdogs import StagedWatchdog, SuperWatchdog, rtc_watchdog, timer_group_watchdog
from ..outcome import Outcome
from ..script import Script
from .interrupts import Interrupts
from .systimer import SystemTimer
from .uart import C3Uart
from .usb import UsbSerial

GPIO = 0x6000_4000
RTC = 0x6000_8000
IO_MUX = 0x6000_9000
TIMER_GROUP = 0x6001_F000
RANDOM = 0x6002_60B0

PINS = PinLayout(
    banks=[Bank(out=GPIO + 0x04, enable=GPIO + 0x20, input=GPIO + 0x3C)],
    pads={pin: IO_MUX + 4 + 4 * pin for pin in range(22)},
    pin_registers=GPIO + 0x74,
    output_selectors=GPIO + 0x554,
    gpio_signal=128,
    gpio_function=1,
    also_gpio_in_function_0=frozenset({0, 1, 2, 3, 8, 9, 10, 11, 18, 19}),
    pulled_up_at_reset=frozenset({6, 9, 20, 21}),
    # The other two of the flash's six are free unless it runs in a quad mode.
    flash_pins=frozenset({14, 15, 16, 17}),
    uart_send_pin=21,
)


def assemble(clock: Clock, script: Script, outcome: Outcome) -> tuple[Bus, Interrupts]:
    gpio = Gpio(PINS, clock, script, outcome)
    usb = UsbSerial(clock, script, outcome, gpio.update)
    gpio.taken_by_usb = usb.has_pin
    timer = SystemTimer(clock)
    interrupts = Interrupts(timer)
    devices = [
        C3Uart(clock, script, outcome, gpio.uart_has_its_pin),
        usb,
        gpio,
        timer,
        interrupts,
        Noise(RANDOM),
        StagedWatchdog(rtc_watchdog(RTC + 0x90, flash_boot_bit=12, hertz=136_000 // 2), clock, outcome),
        StagedWatchdog(timer_group_watchdog(TIMER_GROUP), clock, outcome),
        SuperWatchdog(RTC + 0xAC, clock, outcome),
    ]
    return Bus(devices, clock, outcome, script), interrupts
