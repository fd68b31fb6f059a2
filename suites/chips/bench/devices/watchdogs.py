"""The watchdogs. Each one's registers ignore writes unless its key is in the register that protects them."""

from dataclasses import dataclass

from ..clock import NEVER, SECOND, Clock
from ..failure import ChipFailure
from ..outcome import Outcome
from ..registers import Cell, Device, Port, Register, bit, bits

KEY = 0x50D8_3AA1
ENABLE = 31
# Lower actions do nothing, or only interrupt.
FIRST_ACTION_THAT_RESETS = 2
APB_HERTZ = 80_000_000


class Watchdog(Device):
    def __init__(self, name: str, key: int, clock: Clock, outcome: Outcome) -> None:
        self.name = name
        self.key = key
        self.clock = clock
        self.outcome = outcome
        self.protection = Cell(key)
        self.fed_at = 0

    def patience(self) -> int:
        """How long after being fed it resets the chip."""
        raise NotImplementedError

    def protected(self, cell: Cell) -> Port:
        return Port(cell.read, lambda value: cell.write(value) if self.protection.value == self.key else None)

    def feed(self) -> None:
        self.fed_at = self.clock.now

    def finish(self) -> None:
        if self.clock.now > self.fed_at + self.patience():
            raise ChipFailure(f"{self.name} has reset the chip")
        if self.patience() != NEVER and (self.outcome.ended or not self.fed_at):
            raise ChipFailure(f"{self.name} is left running, and would reset the chip")


@dataclass(frozen=True)
class StagedLayout:
    name: str
    config: int
    timeouts: int
    flash_boot_bit: int
    action_width: int
    feed_mask: int
    # None for the APB clock through the prescaler that follows `config`.
    hertz: int | None


def rtc_watchdog(config: int, flash_boot_bit: int, hertz: int) -> StagedLayout:
    return StagedLayout("the RTC watchdog", config, config + 4, flash_boot_bit, 3, 1 << 31, hertz)


def timer_group_watchdog(group: int) -> StagedLayout:
    return StagedLayout("timer group 0's watchdog", group + 0x48, group + 0x50, 14, 2, -1, None)


class StagedWatchdog(Watchdog):
    """One with four stages. At reset it is in flash-boot mode, in which it runs though not enabled."""

    def __init__(self, layout: StagedLayout, clock: Clock, outcome: Outcome) -> None:
        super().__init__(layout.name, KEY, clock, outcome)
        self.layout = layout
        self.config = Cell(1 << layout.flash_boot_bit)
        self.prescaler = Cell(1 << 16)
        self.timeouts = [Cell(layout.hertz or APB_HERTZ) for _ in range(4)]
        self.food = Cell(0, self._eat)

    def registers(self) -> dict[int, Register]:
        start = self.layout.timeouts
        cells = {self.layout.config: self.config, start + 16: self.food}
        cells |= {start + 4 * stage: cell for stage, cell in enumerate(self.timeouts)}
        if self.layout.hertz is None:
            cells[self.layout.config + 4] = self.prescaler
        return {start + 20: self.protection, **{address: self.protected(cell) for address, cell in cells.items()}}

    def patience(self) -> int:
        hertz = self.layout.hertz or APB_HERTZ // max(bits(self.prescaler.value, 31, 16), 1)
        stage = self._stage_that_resets()
        return NEVER if stage is None else sum(cell.value for cell in self.timeouts[: stage + 1]) * SECOND // hertz

    def _stage_that_resets(self) -> int | None:
        config, width = self.config.value, self.layout.action_width
        if bit(config, self.layout.flash_boot_bit):
            return 0
        actions = (bits(config, 30 - stage * width, 31 - (stage + 1) * width) for stage in range(4))
        stages = (stage for stage, action in enumerate(actions) if action >= FIRST_ACTION_THAT_RESETS)
        return next(stages, None) if bit(config, ENABLE) else None

    def _eat(self) -> None:
        if self.food.value & self.layout.feed_mask:
            self.feed()
        self.food.value = 0


class SuperWatchdog(Watchdog):
    AUTO_FEED = 31
    DISABLE = 30
    FEED = 29

    def __init__(self, address: int, clock: Clock, outcome: Outcome) -> None:
        super().__init__("the super watchdog", 0x8F1D_312A, clock, outcome)
        self.address = address
        self.config = Cell(300 << 18, self._configure)

    def registers(self) -> dict[int, Register]:
        return {self.address: self.protected(self.config), self.address + 4: self.protection}

    def patience(self) -> int:
        return NEVER if bit(self.config.value, self.AUTO_FEED) or bit(self.config.value, self.DISABLE) else SECOND

    def _configure(self) -> None:
        if bit(self.config.value, self.FEED):
            self.feed()
        self.config.value &= ~(1 << self.FEED)
