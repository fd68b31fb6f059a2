"""An Xtensa core in qemu, driven through its debugger's socket. The monitor's socket gives the instruction count."""

import json
import re
import select
import socket
import struct
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from ..failure import ToolFailure

# With 32 ns for an instruction and this core's 40 MHz, an instruction is 1.28 cycles, as in clock.py.
COMMAND = "qemu-system-xtensa -M sim -cpu de233_fpu -m 2G -nodefaults -display none -S -icount shift=5,sleep=off"
PACKET = re.compile(rb"\$([^#]*)#..")
LARGEST_WRITE = 2000
PATIENCE_SECONDS = 60


class Trap(IntEnum):
    EXECUTE = 1
    WRITE = 2
    ACCESS = 4


class Qemu:
    def __init__(self, debugger: socket.socket, monitor: socket.socket) -> None:
        self.debugger = debugger
        self.unread = b""
        self.monitor = monitor.makefile("rwb")
        self.monitor.readline()
        self._ask_monitor("qmp_capabilities")

    def instructions(self) -> int:
        return self._ask_monitor("query-replay")["icount"]

    def registers(self) -> list[int]:
        return _unpack(self._ask("g"))

    def registers_and_instructions(self) -> tuple[list[int], int]:
        # Nearly all of a run's time goes in waiting for qemu, so two questions are asked at once.
        self._send("g")
        count = self.instructions()
        return _unpack(self._receive()), count

    def read(self, address: int, size: int) -> bytes:
        return bytes.fromhex(self._ask(f"m{address:x},{size:x}"))

    def write(self, address: int, data: bytes) -> None:
        for offset in range(0, len(data), LARGEST_WRITE):
            part = data[offset : offset + LARGEST_WRITE]
            self._order(f"M{address + offset:x},{len(part):x}:{part.hex()}")

    def trap(self, kind: Trap, region: range) -> None:
        self._order(f"Z{kind:d},{region.start:x},{len(region):x}")

    def step(self) -> None:
        self._ask("s")

    def resume(self, registers: list[int]) -> None:
        self._send("G" + struct.pack(f"<{len(registers)}I", *registers).hex(), "c")
        self._receive()

    def wait_for_trap(self, seconds: float) -> Trap | None:
        while b"$" not in self.unread:
            if not select.select([self.debugger], [], [], seconds)[0]:
                return None
            self._read_more()
        reply = self._receive()
        return Trap.ACCESS if "awatch" in reply else Trap.WRITE if "watch" in reply else Trap.EXECUTE

    def _order(self, request: str) -> None:
        if (reply := self._ask(request)) != "OK":
            raise ToolFailure(f"qemu answered {reply!r} to {request[:30]!r}")

    def _ask(self, request: str) -> str:
        self._send(request)
        return self._receive()

    def _send(self, *requests: str) -> None:
        packets = (b"$%s#%02x" % (data, sum(data) & 0xFF) for data in map(str.encode, requests))
        self.debugger.sendall(b"".join(packets))

    def _receive(self) -> str:
        # qemu takes the next request for an acknowledgement.
        while not (packet := PACKET.search(self.unread)):
            self._read_more()
        self.unread = self.unread[packet.end() :]
        return packet[1].decode()

    def _read_more(self) -> None:
        if not (part := self.debugger.recv(4096)):
            raise ToolFailure("qemu has gone")
        self.unread += part

    def _ask_monitor(self, command: str) -> dict[str, int]:
        self.monitor.write(json.dumps({"execute": command}).encode())
        self.monitor.flush()
        while "event" in (reply := json.loads(self.monitor.readline())):
            pass
        return dict(reply["return"])


def _unpack(reply: str) -> list[int]:
    return list(struct.unpack(f"<{len(reply) // 8}I", bytes.fromhex(reply)))


@contextmanager
def start_qemu() -> Iterator[Qemu]:
    (debugger, its_debugger), (monitor, its_monitor) = socket.socketpair(), socket.socketpair()
    with debugger, monitor:
        with its_debugger, its_monitor:
            process = _spawn(its_debugger.fileno(), its_monitor.fileno())
        debugger.settimeout(PATIENCE_SECONDS)
        monitor.settimeout(PATIENCE_SECONDS)
        try:
            yield Qemu(debugger, monitor)
        finally:
            process.kill()
            process.wait()


def _spawn(debugger: int, monitor: int) -> subprocess.Popen[bytes]:
    sockets = (
        f"-chardev socket,id=debugger,fd={debugger} -gdb chardev:debugger "
        f"-chardev socket,id=monitor,fd={monitor} -mon monitor,mode=control"
    )
    # qemu empties its cache of translations at every breakpoint, which is quicker when the cache is small.
    command = f"{COMMAND} -accel tcg,tb-size=8 {sockets}"
    return subprocess.Popen(command.split(), pass_fds=(debugger, monitor), stderr=subprocess.DEVNULL)
