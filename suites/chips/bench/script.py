"""What the world does to a chip during a run. Times are milliseconds since the app started."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# None is a pin that nothing drives.
Level = int | None


@dataclass(frozen=True)
class Script:
    ms: float = 1000
    uart: Mapping[float, bytes] = field(default_factory=dict)
    usb: Mapping[float, bytes] = field(default_factory=dict)
    usb_host: bool = False
    pins: Mapping[int, Mapping[float, Level]] = field(default_factory=dict)
    poll_step_ms: float = 1
