"""The commands of the ROM's serial loader, and of the stub that flash tools put in its place. The stub is not run."""

import hashlib
import struct
import zlib
from collections.abc import Callable
from enum import IntEnum
from functools import reduce
from operator import xor

from .chips import ESP32, ESP32C3, FLASH_ID, FLASH_SIZE, Chip
from .image import CHECKSUM_SEED

SECTOR = 0x1000
DATA_HEADER_SIZE = 16
SYNC_REPLIES = 8
ROM_SYNC_VALUE = 0x2012_0707
INVALID_COMMAND, BAD_CHECKSUM = 5, 7

# All other registers read as zero.
REGISTERS = {
    ESP32C3: {0x4000_1000: 0x1B31_506F, 0x6000_0014: 347, 0x6000_2058: FLASH_ID, 0x6000_8850: 4 << 18},
    ESP32: {0x4000_1000: 0x00F0_1D83, 0x3FF4_0014: 347, 0x3FF4_2080: FLASH_ID},
}


class Command(IntEnum):
    FLASH_BEGIN = 0x02
    FLASH_DATA = 0x03
    FLASH_END = 0x04
    MEMORY_BEGIN = 0x05
    MEMORY_END = 0x06
    MEMORY_DATA = 0x07
    SYNC = 0x08
    WRITE_REGISTER = 0x09
    READ_REGISTER = 0x0A
    SET_FLASH_GEOMETRY = 0x0B
    ATTACH_FLASH = 0x0D
    CHANGE_BAUD = 0x0F
    DEFLATED_BEGIN = 0x10
    DEFLATED_DATA = 0x11
    DEFLATED_END = 0x12
    FLASH_MD5 = 0x13
    SECURITY_INFO = 0x14
    READ_FLASH = 0xD2


class Loader:
    def __init__(self, chip: Chip, flash: bytes) -> None:
        self.chip = chip
        self.flash = bytearray(flash.ljust(FLASH_SIZE, b"\xff"))
        self.is_stub = False
        self.position = 0
        self.inflate: Callable[[bytes], bytes] = bytes

    def answer(self, request: bytes) -> list[bytes]:
        if len(request) < 8 or request[0]:
            return []
        command, checksum, body = request[1], request[4], request[8:]
        if command not in list(Command) or (command == Command.SECURITY_INFO and self.chip == ESP32):
            return [self._reply(command, error=INVALID_COMMAND)]
        carries_data = command in (Command.FLASH_DATA, Command.DEFLATED_DATA, Command.MEMORY_DATA)
        if carries_data and reduce(xor, body[DATA_HEADER_SIZE:], CHECKSUM_SEED) != checksum:
            return [self._reply(command, error=BAD_CHECKSUM)]
        return self._carry_out(Command(command), body)

    def _carry_out(self, command: Command, body: bytes) -> list[bytes]:
        match command:
            case Command.SYNC:
                # A tool that connects has just reset the chip.
                self.is_stub = False
                return [self._reply(command, ROM_SYNC_VALUE)] * SYNC_REPLIES
            case Command.READ_REGISTER:
                return [self._reply(command, REGISTERS[self.chip].get(int.from_bytes(body, "little"), 0))]
            case Command.SECURITY_INFO:
                return [self._reply(command, data=struct.pack("<12xII", self.chip.image_id, 3))]
            case Command.FLASH_MD5:
                return [self._reply(command, data=self._digest(*struct.unpack_from("<II", body)))]
            case Command.READ_FLASH:
                # As much as fits in one packet.
                offset, size = struct.unpack_from("<II", body)
                return [self._reply(command), bytes(self.flash[offset : offset + size]), self._digest(offset, size)]
            case Command.MEMORY_END:
                reply, self.is_stub = self._reply(command), True
                return [reply, b"OHAI"]
            case Command.FLASH_BEGIN | Command.DEFLATED_BEGIN:
                size, self.position = struct.unpack_from("<I8xI", body)
                self.inflate = zlib.decompressobj().decompress if command == Command.DEFLATED_BEGIN else bytes
                self._erase(size)
            case Command.FLASH_DATA | Command.DEFLATED_DATA:
                self._program(self.inflate(body[DATA_HEADER_SIZE:]))
        return [self._reply(command)]

    def _erase(self, size: int) -> None:
        for start in range(self.position & -SECTOR, min(self.position + size, FLASH_SIZE), SECTOR):
            self.flash[start : start + SECTOR] = b"\xff" * SECTOR

    def _program(self, data: bytes) -> None:
        for byte in data[: FLASH_SIZE - self.position]:
            self.flash[self.position] &= byte
            self.position += 1

    def _digest(self, offset: int, size: int) -> bytes:
        digest = hashlib.md5(self.flash[offset : offset + size])
        return digest.digest() if self.is_stub else digest.hexdigest().encode()

    def _reply(self, command: int, value: int = 0, data: bytes = b"", error: int = 0) -> bytes:
        body = data + bytes([error != 0, error]) + bytes(0 if self.is_stub else 2)
        return struct.pack("<BBHI", 1, command, len(body), value) + body
