"""Runs the app on qemu's Xtensa core, which stops before each access to a device so that the model can do it.

qemu takes a stopped core for an idle one, and moves its own clock on to the next timer. So the model keeps the
time, from the count of instructions, and stops the core for the instructions that wait or use CCOUNT or
CCOMPARE0 too. qemu's timer is only an alarm, set afresh on every resumption, and qemu delivers its interrupt.
"""

from ..bus import Bus
from ..clock import DEVICE_ACCESS, INSTRUCTION, NEVER
from ..failure import ChipFailure
from ..memory import garbage
from ..registers import WORD, bit, bits
from . import instructions
from .boot import STACK_POINTER, App
from .core import (
    A0,
    EPC5,
    EPS5,
    EXCSAVE4,
    EXCSAVE5,
    INTENABLE,
    LEVEL_MASK,
    PC,
    PS,
    TIMER_INTERRUPT,
    VECBASE,
    WINDOW_BASE,
    WINDOW_START,
    Core,
)
from .memory import PERIPHERALS, RAMS, ROM_VECTORS, gaps
from .qemu import Qemu, Trap
from .timers import CoreTimer

RESUMPTION = 0x7000_0000
RESUMPTION_CODE = bytes.fromhex(
    "00ea03"  # rsr a0, ccount
    "10d461"  # xsr a1, excsave4
    "100080"  # add a0, a0, a1
    "00f013"  # wsr a0, ccompare0
    "10d403"  # rsr a1, excsave4
    "00d503"  # rsr a0, excsave5
    + "f02000" * 4  # nop, until the shortest alarm has rung
    + "103500"  # rfi 5
)
RESUMPTION_LENGTH = len(RESUMPTION_CODE) // 3
RESUMPTION_CYCLES = 16
SHORTEST_ALARM = 7
MOST_MASKED_STOPS = 100
EVERYTHING_MASKED = 0x1F
# The bootloader enters the app with CALLX8, with windows on and interrupts let in.
PS_AT_ENTRY = 0x6_0020
EXCEPTION_VECTORS = (*range(0, 0x180, 0x40), 0x300, 0x340, 0x3C0)
FRAME_COMPARED = 256
SECONDS_BETWEEN_LOOKS = 0.05


class Processor:
    def __init__(self, qemu: Qemu, bus: Bus) -> None:
        self.qemu = qemu
        self.bus = bus
        self.clock = bus.clock
        self.timer = CoreTimer(bus.clock)
        self.core = Core(qemu.registers())
        self.counted = 0
        self.stops_while_masked = 0
        self.words: dict[int, int] = {}

    def run(self, app: App) -> None:
        self._load(app)
        self._set_traps(app)
        self._enter(app.entry)
        while not self.bus.outcome.ended and (trap := self._run_to_trap()):
            self.bus.catch_up()
            self.bus.pace.horizon = self._horizon()
            if self.bus.pace.horizon <= self.clock.now:
                self.bus.pace.note_interrupt()
            if trap == Trap.EXECUTE:
                self._carry_out_instruction()
            else:
                self._carry_out_access(trap)

    def _load(self, app: App) -> None:
        for ram in RAMS:
            self.qemu.write(ram.start, garbage(len(ram)))
        for segment in app.loaded + app.mapped_pages:
            self.qemu.write(segment.address, segment.data)
        self.qemu.write(RESUMPTION, RESUMPTION_CODE)

    def _set_traps(self, app: App) -> None:
        flash = [range(pages.address, pages.end) for pages in app.mapped_pages]
        for region in flash:
            self.qemu.trap(Trap.WRITE, region)
        for region in gaps([*RAMS, *flash]):
            self.qemu.trap(Trap.ACCESS, region)
        addresses = [0, *(ROM_VECTORS + offset for offset in EXCEPTION_VECTORS)]
        for segment in app.code:
            addresses += instructions.timely_instructions(segment.data, segment.address)
        for address in addresses:
            self.qemu.trap(Trap.EXECUTE, range(address, address + 1))

    def _enter(self, entry: int) -> None:
        for register in range(16):
            self.core[A0 + register] = 0xA5A5_A5A0 + register
        self.core[A0 + 1] = STACK_POINTER
        self.core[WINDOW_BASE], self.core[WINDOW_START] = 3, 0b1000_1010
        self.core[PC], self.core[PS], self.core[VECBASE] = entry, PS_AT_ENTRY, ROM_VECTORS

    def _run_to_trap(self) -> Trap | None:
        """None when the time is up."""
        self._resume()
        while not (trap := self.qemu.wait_for_trap(SECONDS_BETWEEN_LOOKS)):
            if not self._pass_time(self.qemu.instructions()):
                return None
        registers, count = self.qemu.registers_and_instructions()
        self.core = Core(registers)
        return trap if self._pass_time(count) else None

    def _pass_time(self, count: int) -> bool:
        """Whether any is left."""
        self.clock.now = min(self.clock.now + (count - self.counted) * INSTRUCTION, self.bus.deadline)
        self.counted = count
        return self.clock.now < self.bus.deadline

    def _resume(self) -> None:
        core = self.core
        core[EPC5], core[EPS5], core[EXCSAVE5] = core[PC], core[PS], core[A0]
        alarm = SHORTEST_ALARM if self.timer.raised() else self.timer.cycles_left() + RESUMPTION_CYCLES
        core[EXCSAVE4] = min(alarm, WORD)
        self.counted += RESUMPTION_LENGTH
        core[PC], core[PS] = RESUMPTION, EVERYTHING_MASKED
        self.qemu.resume(core.registers)

    def _horizon(self) -> int:
        """Time waits for an interrupt to be taken, unless interrupts seem to be off for good."""
        held_up = self.timer.raised() and not self.core.hears_timer()
        self.stops_while_masked = self.stops_while_masked + 1 if held_up else 0
        expected = bit(self.core[INTENABLE], TIMER_INTERRUPT) and self.stops_while_masked < MOST_MASKED_STOPS
        return self.timer.due if expected else NEVER

    def _instruction(self) -> int:
        pc = self.core[PC]
        if pc not in self.words:
            self.words[pc] = int.from_bytes(self.qemu.read(pc, 3), "little")
        return self.words[pc]

    def _carry_out_access(self, trap: Trap) -> None:
        core = self.core
        access = instructions.decode_access(self._instruction())
        if access is None:
            raise ChipFailure(f"access outside the memory map by the instruction at {core[PC]:#010x}")
        address = core[A0 + access.base_register] + access.offset & WORD
        if not any(address in region for region in PERIPHERALS):
            what = "write to read-only memory" if trap == Trap.WRITE else "access outside the memory map"
            raise ChipFailure(f"{what} at {address:#010x}, near {core[PC]:#010x}")
        self.clock.now += DEVICE_ACCESS
        if access.is_store:
            self.bus.write(address, access.size, core[A0 + access.value_register], core.site())
        else:
            core[A0 + access.value_register] = self.bus.read(address, access.size, self._state)
        core.step_over(access.length)

    def _state(self) -> object:
        # All of RAM would take too long to read. A loop's counter is most likely in the newest frame.
        return self.core.state(), self.qemu.read(self.core[A0 + 1], FRAME_COMPARED)

    def _carry_out_instruction(self) -> None:
        if self.core[PC] == 0 or self.core[PC] - ROM_VECTORS in EXCEPTION_VECTORS:
            raise ChipFailure(f"jump to {self.core[PC]:#010x}, where the app has no code")
        word = self._instruction()
        self.clock.now += INSTRUCTION
        if word == instructions.JUMP_TO_SELF:
            self._sleep()
        elif (level := instructions.waiti_level(word)) is not None:
            self.core[PS] = self.core[PS] & ~LEVEL_MASK | level
            self.core.step_over(3)
            self._sleep()
        elif self.core.must_spill_for(bits(word, 7, 4)):
            # qemu enters the handler for the overflow, which comes back to this instruction.
            self.qemu.step()
            self.core = Core(self.qemu.registers())
        else:
            self._use_timer(bits(word, 23, 16), bits(word, 15, 8), A0 + bits(word, 7, 4))
            self.core.step_over(3)

    def _use_timer(self, operation: int, special: int, register: int) -> None:
        is_count = special == instructions.CCOUNT
        value = self.core[register]
        if operation != instructions.WRITE_SPECIAL:
            if is_count:
                self.bus.pace.note_sample(self.core.site())
            self.core[register] = self.timer.count() if is_count else self.timer.compare
        if operation == instructions.READ_SPECIAL:
            return
        if is_count:
            self.timer.set_count(value)
        else:
            self.bus.outcome.interrupts += self.timer.raised() and bit(self.core[INTENABLE], TIMER_INTERRUPT)
            self.timer.set_compare(value)

    def _sleep(self) -> None:
        if self.core.hears_timer():
            self.clock.now = max(self.clock.now, min(self.timer.due, self.bus.deadline))
        else:
            self.bus.outcome.ended = True
