"""The pins: the GPIO registers, the matrix's output side and the pads of the IO multiplexer."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from ..clock import MILLISECOND, NEVER, Clock, from_ms
from ..failure import ChipFailure
from ..outcome import Outcome, PinChange
from ..registers import WORD, Cell, Device, Port, Register, bit, bits
from ..script import Level, Script

PULL_DOWN = 7
PULL_UP = 8
INPUT_ENABLE = 9
MEDIUM_DRIVE = 2 << 10
OPEN_DRAIN = 2


@dataclass(frozen=True)
class Bank:
    """The addresses for 32 pins. The registers that set and clear bits follow OUT and ENABLE."""

    out: int
    enable: int
    input: int


@dataclass(frozen=True)
class RtcPad:
    """A pad whose pulls are in a register of the RTC. The bit that pulls down is above the one that pulls up."""

    address: int
    pull_up: int
    taken_by_rtc: int


@dataclass(frozen=True)
class PinLayout:
    banks: list[Bank]
    pads: Mapping[int, int]
    pin_registers: int
    output_selectors: int
    # A power of two. The selector's flags lie just above it: invert, choose the enable, invert the enable.
    gpio_signal: int
    gpio_function: int
    also_gpio_in_function_0: frozenset[int]
    pulled_up_at_reset: frozenset[int]
    flash_pins: frozenset[int]
    uart_send_pin: int
    input_only: frozenset[int] = frozenset()
    rtc_pads: Mapping[int, RtcPad] = field(default_factory=dict)
    rtc_reset_values: Mapping[int, int] = field(default_factory=dict)


class Gpio(Device):
    def __init__(self, layout: PinLayout, clock: Clock, script: Script, outcome: Outcome) -> None:
        self.layout = layout
        self.clock = clock
        self.outcome = outcome
        self.stimuli = {
            pin: sorted((from_ms(ms), level) for ms, level in at.items()) for pin, at in script.pins.items()
        }
        self.taken_by_usb: Callable[[int], bool] = lambda pin: False
        self.driven: dict[int, Level] = dict.fromkeys(layout.pads)
        self.out = [Cell(0, self.update) for _ in layout.banks]
        self.enable = [Cell(0, self.update) for _ in layout.banks]
        self.pads = {pin: Cell(self._pad_at_reset(pin), self.update) for pin in layout.pads}
        self.modes = {pin: Cell(0, self.update) for pin in layout.pads}
        self.selectors = {pin: Cell(layout.gpio_signal, self.update) for pin in layout.pads}
        self.rtc = {pad.address: Cell(layout.rtc_reset_values.get(pad.address, 0)) for pad in layout.rtc_pads.values()}

    def registers(self) -> dict[int, Register]:
        registers: dict[int, Register] = dict(self.rtc)
        for index, bank in enumerate(self.layout.banks):
            registers |= _with_set_and_clear(bank.out, self.out[index])
            registers |= _with_set_and_clear(bank.enable, self.enable[index])
            registers[bank.input] = Port(partial(self._read_bank, index))
        for pin, address in self.layout.pads.items():
            registers[address] = self.pads[pin]
            registers[self.layout.pin_registers + 4 * pin] = self.modes[pin]
            registers[self.layout.output_selectors + 4 * pin] = self.selectors[pin]
        return registers

    def uart_has_its_pin(self) -> bool:
        return self._function(self.layout.uart_send_pin) == 0

    def update(self) -> None:
        for pin, before in self.driven.items():
            level = self._drive(pin)
            if level != before:
                self.driven[pin] = level
                self.outcome.pin_changes.append(PinChange(self.clock.ms, pin, level))

    def next_event(self) -> int:
        times = (time for levels in self.stimuli.values() for time, _ in levels if time > self.clock.now)
        return min(times, default=NEVER)

    def finish(self) -> None:
        self._check_flash_pins()
        self.outcome.pulls = {pin: self._pull(pin) for pin in self.pads}

    def _check_flash_pins(self) -> None:
        for pin in self.layout.flash_pins:
            if self._function(pin) == self.layout.gpio_function:
                raise ChipFailure(f"pin {pin} was taken from the flash, which the program runs from")

    def _pad_at_reset(self, pin: int) -> int:
        # Some inputs are enabled at reset. Here none is, so that no program can lean on that.
        return MEDIUM_DRIVE | (pin in self.layout.pulled_up_at_reset) << PULL_UP

    def _function(self, pin: int) -> int:
        return bits(self.pads[pin].value, 14, 12)

    def _is_digital(self, pin: int) -> bool:
        pad = self.layout.rtc_pads.get(pin)
        return not self.taken_by_usb(pin) and not (pad and bit(self.rtc[pad.address].value, pad.taken_by_rtc))

    def _is_gpio(self, pin: int) -> bool:
        function = self._function(pin)
        return function == self.layout.gpio_function or (function == 0 and pin in self.layout.also_gpio_in_function_0)

    def _drive(self, pin: int) -> Level:
        flags, signal = divmod(self.selectors[pin].value, 2 * self.layout.gpio_signal)
        enabled = bit(self.enable[pin // 32].value, pin % 32) ^ bit(flags, 2)
        if not enabled or signal != self.layout.gpio_signal or pin in self.layout.input_only:
            return None
        if not self._is_gpio(pin) or not self._is_digital(pin):
            return None
        level = bit(self.out[pin // 32].value, pin % 32) ^ bit(flags, 0)
        return None if level and bit(self.modes[pin].value, OPEN_DRAIN) else level

    def _pull(self, pin: int) -> Level:
        if pin in self.layout.input_only:
            return None
        if pad := self.layout.rtc_pads.get(pin):
            up, down = (bit(self.rtc[pad.address].value, pad.pull_up + above) for above in (0, 1))
        else:
            up, down = (bit(self.pads[pin].value, index) for index in (PULL_UP, PULL_DOWN))
        return None if up == down else up

    def _stimulus(self, pin: int) -> Level:
        past = [level for time, level in self.stimuli.get(pin, []) if time <= self.clock.now]
        return past[-1] if past else None

    def _level(self, pin: int) -> int:
        inside, outside = self.driven[pin], self._stimulus(pin)
        if {inside, outside} == {0, 1}:
            raise ChipFailure(f"pin {pin} drives {inside} against the test's {outside}")
        for level in (inside, outside, self._pull(pin)):
            if level is not None:
                return level
        # A floating pin picks up noise, so that a missing pull cannot pass for either level.
        return random.Random(self.clock.now // MILLISECOND * 64 + pin).getrandbits(1)

    def _read_bank(self, index: int) -> int:
        readable = (pin for pin, pad in self.pads.items() if pin // 32 == index and bit(pad.value, INPUT_ENABLE))
        return sum(self._level(pin) << pin % 32 for pin in readable if self._is_digital(pin))


def _with_set_and_clear(address: int, cell: Cell) -> dict[int, Register]:
    return {
        address: cell,
        address + 4: Port(write=lambda mask: cell.write(cell.value | mask)),
        address + 8: Port(write=lambda mask: cell.write(cell.value & (mask ^ WORD))),
    }
