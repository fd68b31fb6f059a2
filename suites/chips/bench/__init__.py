"""Models of the ESP32-C3 and the ESP32, on which flash images start. This is all that a test needs."""

from .chips import CHIPS, ESP32, ESP32C3, Chip
from .firmware import PROGRAMS, FailedRun, Firmware, build
from .outcome import Outcome
from .runner import equal, fails, near, on
from .serial_loader import serial_loader
from .tools import espflash_image, esptool_image, execute, wager

__all__ = [
    "CHIPS",
    "ESP32",
    "ESP32C3",
    "PROGRAMS",
    "Chip",
    "FailedRun",
    "Firmware",
    "Outcome",
    "build",
    "equal",
    "espflash_image",
    "esptool_image",
    "execute",
    "fails",
    "near",
    "on",
    "serial_loader",
    "wager",
]
