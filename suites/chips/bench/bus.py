"""Takes the processor's accesses to the devices."""

from collections.abc import Callable, Sequence

from .clock import Clock, from_ms
from .failure import ChipFailure
from .outcome import Outcome, Write
from .pace import Pace, Site
from .registers import Device, Register
from .script import Script


class Bus:
    def __init__(self, devices: Sequence[Device], clock: Clock, outcome: Outcome, script: Script) -> None:
        self.devices = devices
        self.clock = clock
        self.outcome = outcome
        self.deadline = from_ms(script.ms)
        self.pace = Pace(clock, self.next_event, from_ms(script.poll_step_ms))
        self.map = {at: (device, register) for device in devices for at, register in device.registers().items()}

    def read(self, address: int, size: int, processor_state: Callable[[], object]) -> int:
        device, register = self._find("read of", address, size)
        if not device.keeps_time:
            self.pace.note_read(lambda: (address, processor_state()))
        device.catch_up()
        return register.read()

    def write(self, address: int, size: int, value: int, site: Site) -> None:
        device, register = self._find("write to", address, size)
        if register.write is None:
            raise ChipFailure(f"write to the read-only register {address:#010x}")
        if register.samples_time:
            self.pace.note_sample(site)
        elif not device.keeps_time:
            self.pace.note_work(site)
        self.outcome.writes.append(Write(self.clock.ms, address, value))
        device.catch_up()
        register.write(value)

    def catch_up(self) -> None:
        for device in self.devices:
            device.catch_up()

    def next_event(self) -> int:
        return min(self.deadline, *(device.next_event() for device in self.devices))

    def finish(self) -> None:
        for device in self.devices:
            device.finish()

    def _find(self, access: str, address: int, size: int) -> tuple[Device, Register]:
        if size != 4:
            raise ChipFailure(f"{size * 8}-bit {access} the register {address:#010x}")
        if address not in self.map:
            raise ChipFailure(f"{access} {address:#010x}, which is not a modelled register")
        return self.map[address]
