"""The ways in which a run stops early."""


class ChipFailure(Exception):
    """The program did what a chip would not survive, or what the model cannot judge."""


class ToolFailure(Exception):
    """The compiler, a flash tool or an emulator refused its job."""
