"""A pseudo-terminal with a chip's serial loader behind it, through which a flash tool can write a flash."""

import os
import select
import threading
import tty
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from .chips import Chip
from .firmware import Firmware
from .loader_protocol import Loader

END, ESCAPE = b"\xc0", b"\xdb"
ESCAPED_END, ESCAPED_ESCAPE = b"\xdb\xdc", b"\xdb\xdd"


@dataclass(frozen=True)
class Connection:
    port: str
    loader: Loader

    def firmware(self) -> Firmware:
        return Firmware(self.loader.chip, bytes(self.loader.flash))


@contextmanager
def serial_loader(chip: Chip, flash: bytes = b"") -> Iterator[Connection]:
    """A chip that waits for a download, with this at the start of a flash that is otherwise erased."""
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    loader, done = Loader(chip, flash), threading.Event()
    server = threading.Thread(target=_serve, args=(ours, loader, done))
    server.start()
    try:
        yield Connection(os.ttyname(theirs), loader)
    finally:
        done.set()
        server.join()
        os.close(ours)
        os.close(theirs)


def _serve(terminal: int, loader: Loader, done: threading.Event) -> None:
    unread = b""
    while not done.is_set():
        if select.select([terminal], [], [], 0.05)[0]:
            *frames, unread = (unread + os.read(terminal, 1 << 16)).split(END)
            for frame in frames:
                request = frame.replace(ESCAPED_END, END).replace(ESCAPED_ESCAPE, ESCAPE)
                os.write(terminal, b"".join(map(_frame, loader.answer(request))))


def _frame(packet: bytes) -> bytes:
    return END + packet.replace(ESCAPE, ESCAPED_ESCAPE).replace(END, ESCAPED_END) + END
