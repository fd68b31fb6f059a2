"""An ESP32 from power-on to the end of a run."""

from ..clock import Clock
from ..outcome import Outcome
from ..script import Script
from .board import assemble
from .boot import load_app
from .processor import Processor
from .qemu import start_qemu


def run(flash: bytes, script: Script, clock: Clock, outcome: Outcome) -> None:
    app = load_app(flash)
    bus = assemble(clock, script, outcome)
    with start_qemu() as qemu:
        Processor(qemu, bus).run(app)
    bus.finish()
