"""An ESP32-C3 from power-on to the end of a run."""

from unicorn import UC_ARCH_RISCV, UC_MODE_RISCV32, Uc
from unicorn.riscv_const import UC_CPU_RISCV32_SIFIVE_E31

from ..clock import Clock
from ..image import app_partition, read_image
from ..outcome import Outcome
from ..script import Script
from .board import assemble
from .boot import Boot
from .memory import ROM, Memory
from .processor import Processor


def run(flash: bytes, script: Script, clock: Clock, outcome: Outcome) -> None:
    cpu = Uc(UC_ARCH_RISCV, UC_MODE_RISCV32)
    # Like the chip's core, this one has no floating point.
    cpu.ctl_set_cpu_model(UC_CPU_RISCV32_SIFIVE_E31)
    memory = Memory(cpu, flash)
    bus, interrupts = assemble(clock, script, outcome)
    Boot(memory, bus).run()
    # The ROM is only modelled for the bootloader.
    cpu.mem_unmap(ROM.start, len(ROM))
    Processor(memory, bus, interrupts).run(read_image(flash, app_partition(flash).start))
    bus.finish()
