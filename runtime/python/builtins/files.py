# Binary files, and text files in UTF-8, over Pascal's Text. The standard streams are Input, Output and StdErr.


@final
class TextIO:
    name: str
    mode: str
    closed: bool
    _file: native.TOpenFile
    # None unless line ends are to stay as they are. Then it has what was read too early.
    _ahead: str | None

    def __del__(self) -> None:
        self.close()

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            _check_status(native.CloseText(self._file), None)

    def __enter__(self) -> TextIO:
        return self

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        self.close()

    def _require(self, for_reading: bool) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        if (self.mode[0] == "r") != for_reading:
            raise OSError("not readable" if for_reading else "not writable")

    def write(self, text: str) -> int:
        self._require(False)
        is_verbatim = self._ahead is not None
        _check_status(native.WriteBytes(self._file, text) if is_verbatim else native.WriteText(self._file, text), None)
        return len(text)

    def writelines(self, lines: _Each[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        _check_status(native.FlushText(self._file), None)

    def _read(self, size: int, stops_at_line: bool) -> str:
        self._require(True)
        if self._ahead is not None:
            return self._read_verbatim(self._ahead, size, stops_at_line)
        text = native.ReadText(self._file, size, stops_at_line)
        _check_status(native.LastStatus(), None)
        return text

    def _read_verbatim(self, ahead: str, size: int, stops_at_line: bool) -> str:
        text = ahead
        while not (stops_at_line and text) and (size < 0 or len(text) < size):
            line = _bytes_of(native.ReadBytes(self._file, -1, True))
            _check_status(native.LastStatus(), None)
            if not line:
                break
            text += line.decode()
        end = len(text) if size < 0 else size
        if stops_at_line and (found := text.find("\r")) >= 0 and not text.startswith("\n", found + 1):
            end = min(end, found + 1)
        self._ahead = text[end:]
        return text[:end]

    def read(self, size: int = -1) -> str:
        return self._read(size, False)

    def readline(self, size: int = -1) -> str:
        return self._read(size, True)

    def readlines(self) -> list[str]:
        return list(self)

    def __iter__(self) -> Iterator[str]:
        while line := self.readline():
            yield line

    def __next__(self) -> str:
        line = self.readline()
        if not line:
            raise StopIteration
        return line


# `status` is a value of IOResult.
def _check_status(status: int, name: str | None) -> None:
    if status == 0:
        return
    error: OSError = OSError(5, "Input/output error")
    if status == 2 or status == 3:
        error = FileNotFoundError(2, "No such file or directory")
    elif status == 5 and name is not None:
        error = PermissionError(13, "Permission denied")
    elif status == native.IsDirectory:
        error = IsADirectoryError(21, "Is a directory")
    elif status == native.AlreadyExists:
        error = FileExistsError(17, "File exists")
    elif status == native.InvalidName:
        error = OSError(22, "Invalid argument")
    elif status == 101:
        error = OSError(28, "No space left on device")
    error.filename = name
    raise error


def _stream(file: native.TOpenFile, name: str, mode: str) -> TextIO:
    stream = _allocate(TextIO)
    stream._file, stream.name, stream.mode = file, name, mode
    return stream


def open(file: str, mode: str = "r", *, encoding: str | None = None, newline: str | None = None) -> TextIO:
    if newline not in (None, ""):
        raise ValueError(f"newline={newline!r} is unsupported: use None or ''")
    action = mode.replace("t", "", 1)
    if action not in ("r", "w", "a", "x"):
        raise ValueError(f"mode {mode!r} is unsupported: use 'r', 'w', 'a' or 'x'")
    if encoding is not None and _codec(encoding) == "latin-1":
        raise ValueError("a text file is read as UTF-8: open this one in binary mode, and decode its bytes")
    opened = native.OpenText(file, action)
    _check_status(native.LastStatus(), file)
    stream = _stream(opened, file, mode)
    stream._ahead = newline
    return stream


def open(file, mode: str = "r", *, encoding: str | None = None, newline: str | None = None) -> TextIO:
    return open(file.__fspath__(), mode, encoding=encoding, newline=newline)


@final
class BinaryIO:
    _stream: TextIO

    @property
    def closed(self) -> bool:
        return self._stream.closed

    def close(self) -> None:
        self._stream.close()

    def flush(self) -> None:
        self._stream.flush()

    def __enter__(self) -> BinaryIO:
        return self

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        self.close()

    def write(self, data: bytes) -> int:
        self._stream._require(False)
        _check_status(native.WriteBytes(self._stream._file, data._raw), None)
        return len(data)

    def _read(self, size: int, stops_at_line: bool) -> bytes:
        self._stream._require(True)
        raw = native.ReadBytes(self._stream._file, size, stops_at_line)
        _check_status(native.LastStatus(), None)
        return _bytes_of(raw)

    def read(self, size: int = -1) -> bytes:
        return self._read(size, False)

    def readline(self, size: int = -1) -> bytes:
        return self._read(size, True)

    def __iter__(self) -> Iterator[bytes]:
        while line := self.readline():
            yield line


def _open_binary(file, mode: str) -> BinaryIO:
    opened = _allocate(BinaryIO)
    opened._stream = open(file, mode.replace("b", "", 1))
    return opened


def input(prompt: str = "") -> str:
    print(prompt, end="", flush=True)
    line = native.ReadText(native.StandardFile(0), -1, True)
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")
