"""Says why the processor took an exception. The bootloader's memory protection catches many stray accesses."""

from unicorn.riscv_const import UC_RISCV_REG_PC, UC_RISCV_REG_RA, UC_RISCV_REG_X0

from ..registers import WORD, bit, bits
from .memory import FLASH_CODE, FLASH_DATA, Memory

FETCH_FAULT, ILLEGAL_INSTRUCTION, LOAD_FAULT, STORE_FAULT = 1, 2, 5, 7
STACK_POINTER = 2


def explain_exception(memory: Memory, cause: int) -> str:
    # Unicorn has stepped over the instruction, and has not set mtval.
    pc = memory.cpu.reg_read(UC_RISCV_REG_PC) - 4 & WORD
    if cause == FETCH_FAULT:
        return f"jump to {pc:#010x}, where the app has no code; ra is {memory.cpu.reg_read(UC_RISCV_REG_RA):#010x}"
    if cause not in (LOAD_FAULT, STORE_FAULT):
        return f"{'illegal instruction' if cause == ILLEGAL_INSTRUCTION else f'exception {cause}'} at {pc:#010x}"
    base, offset = _operand(memory.word(pc), cause == STORE_FAULT)
    return explain_access(memory.cpu.reg_read(UC_RISCV_REG_X0 + base) + offset & WORD, cause == STORE_FAULT, pc)


def explain_access(address: int, is_store: bool, pc: int) -> str:
    read_only = is_store and (address in FLASH_DATA or address in FLASH_CODE)
    what = "write to read-only memory" if read_only else "access outside the memory map"
    return f"{what} at {address:#010x}, near {pc:#010x}"


def _operand(word: int, is_store: bool) -> tuple[int, int]:
    """The base register and the offset of a load or a store."""
    quadrant = bits(word, 1, 0)
    if quadrant == 0:
        return 8 + bits(word, 9, 7), bit(word, 5) << 6 | bits(word, 12, 10) << 3 | bit(word, 6) << 2
    if quadrant == 2 and is_store:
        return STACK_POINTER, bits(word, 8, 7) << 6 | bits(word, 12, 9) << 2
    if quadrant == 2:
        return STACK_POINTER, bits(word, 3, 2) << 6 | bit(word, 12) << 5 | bits(word, 6, 4) << 2
    low = bits(word, 11, 7) if is_store else bits(word, 24, 20)
    return bits(word, 19, 15), (bits(word, 31, 25) << 5 | low) - (bit(word, 31) << 12)
