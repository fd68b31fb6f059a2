"""A flash image, and running it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .chips import ESP32, ESP32C3, FLASH_SIZE, Chip
from .clock import Clock
from .esp32 import machine as esp32
from .esp32c3 import machine as esp32c3
from .failure import ChipFailure
from .outcome import Outcome
from .script import Level, Script
from .tools import compile_program, espflash_image

PROGRAMS = Path(__file__).parent.parent / "programs"
MACHINES = {ESP32C3: esp32c3.run, ESP32: esp32.run}


class FailedRun(Exception):
    def __init__(self, failure: ChipFailure, outcome: Outcome) -> None:
        super().__init__(f"at {outcome.ms:.3f} ms: {failure}")
        self.outcome = outcome


@dataclass(frozen=True)
class Firmware:
    chip: Chip
    flash: bytes

    def run(
        self,
        ms: float = 1000,
        *,
        uart: Mapping[float, bytes] | None = None,
        usb: Mapping[float, bytes] | None = None,
        usb_host: bool = False,
        pins: Mapping[int, Mapping[float, Level]] | None = None,
        poll_step_ms: float = 1,
    ) -> Outcome:
        """Powers a chip on, and runs it until the app ends or has had `ms`."""
        script = Script(ms, uart or {}, usb or {}, usb_host or bool(usb), pins or {}, poll_step_ms)
        clock, outcome = Clock(), Outcome()
        try:
            MACHINES[self.chip](self.flash.ljust(FLASH_SIZE, b"\xff"), script, clock, outcome)
        except ChipFailure as failure:
            outcome.ms = clock.ms
            raise FailedRun(failure, outcome) from None
        outcome.ms = clock.ms
        return outcome


@cache
def build(
    program: str | Path, chip: Chip, *flags: str, image: Callable[[bytes, Chip], bytes] = espflash_image
) -> Firmware:
    """Compiles a program, whose path may be relative to the folder `programs`."""
    return Firmware(chip, image(compile_program(PROGRAMS / program, chip, *flags), chip))
