# Context managers made of generators, and a few ready ones.
from typing import Generic, Iterator, TypeVar

T = TypeVar("T")


class _Managed(Generic[T]):
    def __init__(self, generator: Iterator[T]) -> None:
        self._generator = generator

    def __enter__(self) -> T:
        if not self._generator._advance():
            raise RuntimeError("generator didn't yield")
        return self._generator._current

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        self._generator._thrown = error
        self._generator._is_closing = error is not None
        if self._generator._advance():
            raise RuntimeError("generator didn't stop")
        return True


def contextmanager(function):
    def manage(*args, **kwargs):
        return _Managed(function(*args, **kwargs))

    return manage


class suppress:
    def __init__(self, *kinds: type[BaseException]) -> None:
        self._kinds: list[type[BaseException]] = list(kinds)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        return any(isinstance(error, each) for each in self._kinds)
