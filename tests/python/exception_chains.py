# Contexts, causes and notes, and handlers whose classes are computed.
from contextlib import suppress
from types import TracebackType

RETRIED = (ValueError, KeyError)


class Watcher:
    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        print(kind is not None and issubclass(kind, RETRIED), trace is None)


def convert(text: str, hides: bool) -> int:
    try:
        return int(text)
    except RETRIED as error:
        error.add_note("while converting")
        if hides:
            raise RuntimeError(text) from None
        return [1][len(error.__notes__)]


for hides in (False, True):
    try:
        convert("x", hides)
    except Exception as failure:
        print(repr(failure), repr(failure.__context__), failure.__cause__, failure.__suppress_context__)
with suppress(KeyError), Watcher():
    raise KeyError
with Watcher():
    pass
