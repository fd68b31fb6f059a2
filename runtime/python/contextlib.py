# Context managers made of generators. `P` stands for all the parameters of a function.


@final
class _Managed[T]:
    _generator: Iterator[T]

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


@final
class _Manager[P, T]:
    _function: Callable[P, Iterator[T]]

    def __call__(self, *arguments: *P) -> _Managed[T]:
        managed = _allocate(_Managed[T])
        managed._generator = self._function(*arguments)
        return managed


def contextmanager[P, T](function: Callable[P, Iterator[T]]) -> _Manager[P, T]:
    manager = _allocate(_Manager[P, T])
    manager._function = function
    return manager


@final
class suppress:
    _kinds: tuple[type[BaseException], ...]

    def __init__(self, *kinds: type[BaseException]) -> None:
        self._kinds = kinds

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        return any(isinstance(error, each) for each in self._kinds)
