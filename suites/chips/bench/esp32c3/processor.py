"""Runs the app on the ESP32-C3's processor.

Unicorn counts instructions but cannot be asked for the count, so the app runs in slices, between which time
moves and interrupts are delivered. Slices are short near an access to a device and grow while there is none.
"""

from collections.abc import Callable

from unicorn import UC_HOOK_CODE, UC_HOOK_INTR, UC_HOOK_MEM_INVALID, UC_MEM_WRITE_PROT, Uc, UcError
from unicorn.riscv_const import (
    UC_RISCV_REG_MCAUSE,
    UC_RISCV_REG_MEPC,
    UC_RISCV_REG_MSTATUS,
    UC_RISCV_REG_MTVEC,
    UC_RISCV_REG_PC,
    UC_RISCV_REG_RA,
    UC_RISCV_REG_SP,
    UC_RISCV_REG_X1,
)

from ..bus import Bus
from ..clock import DEVICE_ACCESS, INSTRUCTION, NEVER
from ..failure import ChipFailure
from ..image import Image
from ..memory import occurrences
from ..pace import Site
from ..registers import WORD, bits
from .exceptions import explain_access, explain_exception
from .interrupts import Interrupts
from .memory import CODE_RAM, FLASH_CODE, PERIPHERALS, Memory

SHORTEST_SLICE = 61
LONGEST_SLICE = 4000
MOST_MASKED_STEPS = 500
INTERRUPTS_ON = 1 << 3
WERE_ON = 1 << 7
WAS_MACHINE_MODE = 3 << 11
GENERAL_REGISTERS = [UC_RISCV_REG_X1 + index for index in range(31)]
WFI = bytes.fromhex("73005010")
JUMPS_TO_SELF = (bytes.fromhex("01a0"), bytes.fromhex("6f000000"))
# Unicorn has mie and mip, and the chip has not. These are the upper halves of instructions that name them.
MISSING_CSRS = [(number << 4 | source).to_bytes(2, "little") for number in (0x304, 0x344) for source in range(16)]


class Processor:
    def __init__(self, memory: Memory, bus: Bus, interrupts: Interrupts) -> None:
        self.cpu = memory.cpu
        self.memory = memory
        self.bus = bus
        self.clock = bus.clock
        self.interrupts = interrupts
        self.slice = SHORTEST_SLICE
        self.steps_while_masked = 0
        self.stopped_for: Callable[[], None] | None = None
        self.last_wait: object = None
        self.failure: ChipFailure | None = None

    def run(self, app: Image) -> None:
        self._attach(app)
        while self.clock.now < self.bus.deadline and not self.bus.outcome.ended:
            self.bus.catch_up()
            self._deliver_interrupt()
            self._run_slice()

    def _attach(self, app: Image) -> None:
        self.cpu.mmio_map(PERIPHERALS.start, len(PERIPHERALS), self._read, None, self._write, None)
        self.cpu.hook_add(UC_HOOK_INTR, self._trap)
        self.cpu.hook_add(UC_HOOK_MEM_INVALID, self._stray)
        for segment in app.segments:
            if segment.address in FLASH_CODE or segment.address in CODE_RAM:
                self._watch_code(segment.data, segment.address)
        self.cpu.ctl_flush_tb()

    def _watch_code(self, code: bytes, start: int) -> None:
        for pattern, action in [(WFI, self._wait), *((jump, self._spin) for jump in JUMPS_TO_SELF)]:
            for address in occurrences(pattern, code, start):
                self._stop_at(address, action)
        for pattern in MISSING_CSRS:
            for address in occurrences(pattern, code[2:], start):
                if bits(code[address - start], 6, 0) == 0x73:
                    self._stop_at(address, self._refuse_csr)

    def _stop_at(self, address: int, action: Callable[[], None]) -> None:
        def stop(cpu: Uc, _address: int, _size: int, _: None) -> None:
            self.stopped_for = action
            cpu.emu_stop()

        if address % 2 == 0:
            self.cpu.hook_add(UC_HOOK_CODE, stop, begin=address, end=address)

    def _run_slice(self) -> None:
        count = self._slice_length()
        start = self.clock.now
        self.slice = min(self.slice + count // 16, LONGEST_SLICE)
        if count > 2 * SHORTEST_SLICE:
            # An interrupt that time had skipped to would wait for the rest of the slice.
            self.bus.pace.horizon = start
        self._execute(count)
        action, self.stopped_for = self.stopped_for, None
        if action:
            self.clock.now += INSTRUCTION
            action()
        else:
            self.clock.now = max(self.clock.now, start + count * INSTRUCTION)

    def _execute(self, count: int) -> None:
        try:
            self.cpu.emu_start(self._pc(), WORD, count=count)
        except UcError as error:
            self._fail(ChipFailure(f"{error} near {self._pc():#010x}"))
        if self.failure:
            raise self.failure

    def _slice_length(self) -> int:
        if self.interrupts.pending() is None:
            self.steps_while_masked = 0
            self.bus.pace.horizon = self.interrupts.next_interrupt()
            due = min(self.bus.pace.horizon, self.bus.deadline)
            return max(1, min(self.slice, (due - self.clock.now) // INSTRUCTION))
        # Interrupts may be let in for a single instruction, unless they seem to be off for good.
        self.steps_while_masked += 1
        briefly = self.steps_while_masked < MOST_MASKED_STEPS
        self.bus.pace.horizon = self.clock.now if briefly else NEVER
        return 1 if briefly else self.slice

    def _deliver_interrupt(self) -> None:
        line = self.interrupts.pending()
        if line is None or not self._interrupts_on():
            return
        table = self.cpu.reg_read(UC_RISCV_REG_MTVEC)
        if table & 0xFC:
            raise ChipFailure(f"mtvec is {table:#010x}, but the chip's vectors lie on a boundary of 256 bytes")
        status = self.cpu.reg_read(UC_RISCV_REG_MSTATUS)
        self.cpu.reg_write(UC_RISCV_REG_MSTATUS, status & ~INTERRUPTS_ON | WERE_ON | WAS_MACHINE_MODE)
        self.cpu.reg_write(UC_RISCV_REG_MEPC, self._pc())
        self.cpu.reg_write(UC_RISCV_REG_MCAUSE, 1 << 31 | line)
        # The chip has only the vectored mode, whatever was written.
        self.cpu.reg_write(UC_RISCV_REG_PC, (table & ~0xFF) + 4 * line)
        self.bus.outcome.interrupts += 1
        self.bus.pace.note_interrupt()
        self.steps_while_masked = 0
        self.slice = SHORTEST_SLICE

    def _wait(self) -> None:
        # An interrupt ends the wait even when masked, so only a loop that gets nowhere has ended.
        state = (self._pc(), self._state(), self.bus.outcome.interrupts, len(self.bus.outcome.writes))
        self.bus.outcome.ended = state == self.last_wait and not self._interrupts_on()
        self.last_wait = state
        self.cpu.reg_write(UC_RISCV_REG_PC, self._pc() + len(WFI))
        self._sleep()

    def _spin(self) -> None:
        if self._interrupts_on():
            self._sleep()
        else:
            self.bus.outcome.ended = True

    def _sleep(self) -> None:
        self.bus.catch_up()
        self.slice = SHORTEST_SLICE
        if self.interrupts.pending() is not None:
            return
        if self.interrupts.next_interrupt() == NEVER:
            self.bus.outcome.ended = True
        else:
            self.clock.now = min(self.interrupts.next_interrupt(), self.bus.deadline)

    def _refuse_csr(self) -> None:
        raise ChipFailure(f"the instruction at {self._pc():#010x} uses mie or mip, which the chip lacks")

    def _read(self, _cpu: Uc, offset: int, size: int, _: None) -> int:
        self._note_access()
        try:
            return self.bus.read(PERIPHERALS.start + offset, size, self._state)
        except ChipFailure as failure:
            self._fail(failure)
            return 0

    def _write(self, _cpu: Uc, offset: int, size: int, value: int, _: None) -> None:
        self._note_access()
        try:
            self.bus.write(PERIPHERALS.start + offset, size, value, self._site())
        except ChipFailure as failure:
            self._fail(failure)

    def _note_access(self) -> None:
        self.clock.now += DEVICE_ACCESS
        self.slice = SHORTEST_SLICE

    def _trap(self, _cpu: Uc, cause: int, _: None) -> None:
        self._fail(ChipFailure(explain_exception(self.memory, cause)))

    def _stray(self, _cpu: Uc, access: int, address: int, _size: int, _value: int, _: None) -> bool:
        self._fail(ChipFailure(explain_access(address, access == UC_MEM_WRITE_PROT, self._pc())))
        return False

    def _fail(self, failure: ChipFailure) -> None:
        """An exception cannot pass through Unicorn, so it waits for the end of the slice."""
        self.failure = self.failure or failure
        self.cpu.emu_stop()

    def _pc(self) -> int:
        return int(self.cpu.reg_read(UC_RISCV_REG_PC))

    def _site(self) -> Site:
        return Site(self.cpu.reg_read(UC_RISCV_REG_SP), self.cpu.reg_read(UC_RISCV_REG_RA))

    def _state(self) -> object:
        return self.cpu.reg_read_batch(GENERAL_REGISTERS), self.memory.version()

    def _interrupts_on(self) -> bool:
        return bool(self.cpu.reg_read(UC_RISCV_REG_MSTATUS) & INTERRUPTS_ON)
