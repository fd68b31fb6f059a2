# What generators descend from, and how they are resumed, interrupted and closed.


class Iterator[T](Iterable[T]):
    _state: int
    _current: T
    _is_closing: bool
    # What the generator is to raise where it stopped, in place of being closed.
    _thrown: BaseException | None

    def _advance(self) -> bool: ...

    def __iter__(self) -> Iterator[T]:
        return self

    @final
    def __next__(self) -> T:
        if not self._advance():
            self._stop()
        return self._current

    def _stop(self) -> NoReturn:
        raise StopIteration

    @final
    def send(self, value: None) -> T:
        return self.__next__()

    @final
    def throw(self, error: BaseException) -> T:
        if self._state <= 0:
            self._state = -1
            raise error
        self._thrown, self._is_closing = error, True
        return self.__next__()

    @final
    def throw(self, kind: type[BaseException]) -> T:
        return self.throw(kind())

    @final
    def _interrupt(self, is_in_try: bool) -> None:
        thrown = self._thrown
        if thrown is not None:
            self._thrown, self._is_closing = None, False
            raise thrown
        if is_in_try:
            raise GeneratorExit

    @final
    def close(self) -> None:
        if self._state > 0:
            self._is_closing = True
            try:
                self._advance()
            except GeneratorExit:
                pass
        self._state = -1

    def __del__(self) -> None:
        self.close()


class Generator[T, S, R](Iterator[T]):
    # None when `next` resumes it.
    _sent: S | None
    _result: R | None

    # A generator's class descends from the one that declares this.
    def _advance(self) -> bool: ...

    def _stop(self) -> NoReturn:
        result, self._result = self._result, None
        if result is None:
            raise StopIteration
        raise StopIteration(result)

    @final
    def send(self, value: S | None) -> T:
        if self._state == 0 and value is not None:
            raise TypeError("can't send non-None value to a just-started generator")
        self._sent = value
        return self.__next__()


# Passes an interruption to the iterator of a `yield from`. Returns whether that is to go on.
def _hand_on(outer, inner) -> bool:
    if outer._thrown is None:
        inner.close()
        return False
    inner._thrown, inner._is_closing = outer._thrown, True
    outer._thrown, outer._is_closing = None, False
    return True


def _refuse_stop(raised: object) -> None:
    if isinstance(raised, StopIteration):
        raise RuntimeError("generator raised StopIteration") from raised
