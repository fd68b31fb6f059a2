"""Drives `wager lsp` as an editor would."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

Json = Any


def read_source(path: Path) -> str:
    """As an editor shows it."""
    data = path.read_bytes()
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("latin-1")


def path_of(uri: str) -> Path:
    return Path(unquote(uri.removeprefix("file://")))


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def position(text: str, offset: int) -> Json:
    start = text.rfind("\n", 0, offset) + 1
    return {"line": text.count("\n", 0, start), "character": units(text[start:offset])}


class Client:
    def __init__(self, wager: str, root: Path, **settings: Json) -> None:
        self.server = subprocess.Popen([wager, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.serial = 0
        self.call("initialize", rootUri=root.as_uri(), capabilities={}, initializationOptions=settings)
        self.send(method="initialized", params={})

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.server.kill()
        self.server.wait()

    def send(self, **message: Json) -> None:
        assert self.server.stdin
        text = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(text), text))
        self.server.stdin.flush()

    def wait(self, is_wanted: Callable[[Json], bool]) -> Json:
        assert self.server.stdout
        while True:
            length = int(self.server.stdout.readline().split(b":")[1])
            self.server.stdout.readline()
            if is_wanted(message := json.loads(self.server.stdout.read(length))):
                return message

    def call(self, method: str, **params: Json) -> Json:
        self.serial += 1
        self.send(id=self.serial, method=method, params=params)
        answer = self.wait(lambda message: message.get("id") == self.serial)
        if "error" in answer:
            raise RuntimeError(answer["error"]["message"])
        return answer["result"]

    def ask(self, method: str, path: Path, place: Json, **params: Json) -> Json:
        return self.call(f"textDocument/{method}", textDocument={"uri": path.as_uri()}, position=place, **params)

    def diagnostics(self, path: Path) -> list[Json]:
        """Those of the version that was just sent."""
        def is_current(message: Json) -> bool:
            params = message.get("params") or {}
            return (params.get("uri"), params.get("version")) == (path.as_uri(), self.serial)
        return list(self.wait(is_current)["params"]["diagnostics"])

    def open(self, path: Path) -> list[Json]:
        self.serial += 1
        self.send(method="textDocument/didOpen", params={"textDocument": {
            "uri": path.as_uri(), "languageId": "pascal", "version": self.serial, "text": read_source(path)}})
        return self.diagnostics(path)

    def replace(self, path: Path, start: Json, end: Json, text: str) -> list[Json]:
        self.serial += 1
        self.send(method="textDocument/didChange", params={
            "textDocument": {"uri": path.as_uri(), "version": self.serial},
            "contentChanges": [{"range": {"start": start, "end": end}, "text": text}]})
        return self.diagnostics(path)

    def megabytes(self) -> int:
        return int(Path(f"/proc/{self.server.pid}/statm").read_text().split()[1]) * 4 // 1024
