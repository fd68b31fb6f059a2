"""Runs Espressif's second-stage bootloader from the flash, up to the app's first instruction. No time passes."""

from unicorn import UC_HOOK_CODE, UC_HOOK_INTR, Uc, UcError
from unicorn.riscv_const import UC_RISCV_REG_PC, UC_RISCV_REG_SP, UC_RISCV_REG_X0

from ..bus import Bus
from ..chips import ESP32C3, FLASH_ID
from ..failure import ChipFailure
from ..image import app_partition, entry_point, read_image
from ..registers import WORD, bits
from .memory import PAGE_TABLE, PERIPHERALS, ROM, Memory
from .rom import STACK_TOP, Rom

MOST_INSTRUCTIONS_BETWEEN_ROM_CALLS = 20_000_000
CYCLE_COUNTER = 0x7E2
SYSTEM_OPCODE = 0x73
# Large, so that loops that wait on the counter end at once.
CYCLES_BETWEEN_READS = 10_000

# Registers that are not modelled keep what the bootloader writes. These answer as the chip would.
FIXED_ANSWERS = {
    0x6000_2000: 0,  # The flash has carried out its command,
    0x6000_2058: FLASH_ID,  # and gives its identity.
    0x6000_8850: 4 << 18 | 3 << 24,  # The fuses say: chip revision 0.4,
    0x6000_886C: 1,  # and block revision 1.3.
    0x600C_40B0: 1,  # The cache is idle.
}
LEFT_BY_THE_ROM = {
    0x6000_80B8: 40 << 16 | 40,  # The crystal's megahertz.
}


class Boot:
    def __init__(self, memory: Memory, bus: Bus) -> None:
        self.cpu = memory.cpu
        self.memory = memory
        self.bus = bus
        self.rom = Rom(memory, bus.outcome)
        self.unmodelled = dict(LEFT_BY_THE_ROM)
        self.cycles = 0

    def run(self) -> None:
        entry = entry_point(self.memory.flash, app_partition(self.memory.flash).start)
        self.cpu.mmio_map(PERIPHERALS.start, len(PERIPHERALS), self._read, None, self._write, None)
        hooks = [
            self.cpu.hook_add(UC_HOOK_CODE, _stop, begin=ROM.start, end=ROM.stop - 1),
            self.cpu.hook_add(UC_HOOK_CODE, _stop, begin=entry, end=entry),
            self.cpu.hook_add(UC_HOOK_INTR, self._trap),
        ]
        pc = self._load_bootloader()
        while (pc := self._run_from(pc)) != entry:
            if pc not in ROM:
                raise ChipFailure(f"the bootloader is stuck at {pc:#010x}")
            pc = self.rom.call(pc)
        for hook in hooks:
            self.cpu.hook_del(hook)
        self.cpu.mem_unmap(PERIPHERALS.start, len(PERIPHERALS))

    def _load_bootloader(self) -> int:
        image = read_image(self.memory.flash, ESP32C3.bootloader_offset)
        for segment in image.segments:
            self.memory.write(segment.address, segment.data)
        self.cpu.reg_write(UC_RISCV_REG_SP, STACK_TOP)
        return image.entry

    def _run_from(self, pc: int) -> int:
        try:
            self.cpu.emu_start(pc, WORD, count=MOST_INSTRUCTIONS_BETWEEN_ROM_CALLS)
        except UcError as error:
            raise ChipFailure(
                f"the bootloader failed near {self.cpu.reg_read(UC_RISCV_REG_PC):#010x}: {error}"
            ) from None
        return int(self.cpu.reg_read(UC_RISCV_REG_PC))

    def _trap(self, cpu: Uc, cause: int, _: None) -> None:
        # Unicorn has already stepped over the instruction.
        pc = cpu.reg_read(UC_RISCV_REG_PC) - 4
        instruction = self.memory.word(pc)
        if bits(instruction, 6, 0) != SYSTEM_OPCODE or bits(instruction, 31, 20) != CYCLE_COUNTER:
            raise ChipFailure(f"the bootloader took exception {cause} at {pc:#010x}")
        self.cycles += CYCLES_BETWEEN_READS
        if target := bits(instruction, 11, 7):
            cpu.reg_write(UC_RISCV_REG_X0 + target, self.cycles & WORD)

    def _read(self, _cpu: Uc, offset: int, size: int, _: None) -> int:
        return self._read_word(PERIPHERALS.start + offset & ~3) >> offset % 4 * 8 & (1 << size * 8) - 1

    def _read_word(self, address: int) -> int:
        if address in PAGE_TABLE:
            return self.memory.page_table[PAGE_TABLE.index(address)]
        if address in self.bus.map:
            return self.bus.map[address][1].read()
        return FIXED_ANSWERS.get(address, self.unmodelled.get(address, 0))

    def _write(self, _cpu: Uc, offset: int, _size: int, value: int, _: None) -> None:
        address = PERIPHERALS.start + offset
        if address in PAGE_TABLE:
            self.memory.page_table[PAGE_TABLE.index(address)] = value
        elif address in self.bus.map and (write := self.bus.map[address][1].write):
            write(value)
        else:
            self.unmodelled[address] = value


def _stop(cpu: Uc, _address: int, _size: int, _: None) -> None:
    cpu.emu_stop()
