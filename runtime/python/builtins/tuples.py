# tuple[T, ...], of any length. A tuple of fixed length is a record, and needs no library.


@final
class tuple[T]:
    _list: list[T]
    # The NamedTuple that it was made from, or None.
    _original: object

    # A display calls this first, and then the next two.
    def _start(self, count: int) -> None:
        self._list = []
        self._list._start(count)

    def _take_after(self, other) -> None:
        self._start(len(other))
        self._original = other._original

    def _append(self, item: T) -> None:
        self._list.append(item)

    def _extend(self, items: _Each[T]) -> None:
        self._list.extend(items)

    @inline
    @pure
    def __len__(self) -> int:
        return self._list._count

    @inline
    @pure
    def _seek(self, position: int) -> int:
        return self._list._seek(position)

    @place
    def _item(self, position: int) -> T:
        return self._list._items + position

    @place
    def __getitem__(self, index: int) -> T:
        return self._list._items + self._list._position(index, "tuple index out of range")

    def _slice(self, start: int, stop: int) -> tuple[T, ...]:
        return _tuple_of(self._list._slice(start, stop))

    def _stride(self, start: int, stop: int, step: int) -> tuple[T, ...]:
        return _tuple_of(self._list._stride(start, stop, step))

    def __contains__(self, item: T) -> bool:
        return item in self._list

    def count(self, item: T) -> int:
        return self._list.count(item)

    def index(self, item: T) -> int:
        if item not in self._list:
            _value_error("tuple.index(x): x not in tuple")
        return self._list.index(item)

    def __add__(self, other: tuple[T, ...]) -> tuple[T, ...]:
        return _tuple_of(self._list + other._list)

    def __mul__(self, times: int) -> tuple[T, ...]:
        return _tuple_of(self._list * times)

    def __rmul__(self, times: int) -> tuple[T, ...]:
        return self * times

    def __eq__[U](self, other: tuple[U, ...]) -> bool:
        return self._list == other._list

    def __lt__[U](self, other: tuple[U, ...]) -> bool:
        return self._list < other._list

    def __le__[U](self, other: tuple[U, ...]) -> bool:
        return self._list <= other._list

    def __gt__[U](self, other: tuple[U, ...]) -> bool:
        return self._list > other._list

    def __ge__[U](self, other: tuple[U, ...]) -> bool:
        return self._list >= other._list

    @unchecked
    def __hash__(self) -> int:
        state = native.StartHash()
        for item in self._list:
            state = native.AddToHash(state, hash(item))
        return native.FinishHash(state, len(self))

    def __repr__(self) -> str:
        return "(" + _listed(self._list) + (",)" if len(self) == 1 else ")")


@inline
@pure
def _tuple_position(index: int, count: int) -> int:
    if not -count <= index < count:
        _index_error("tuple index out of range")
    return index + count if index < 0 else index


def _tuple_of[T](items: list[T]) -> tuple[T, ...]:
    result = _allocate(tuple[T, ...])
    result._list = items
    return result


def _new_tuple[T]() -> tuple[T, ...]:
    return ()


def _new_tuple[T](items: _Each[T]) -> tuple[T, ...]:
    copy: list[T] = list(items)
    return _tuple_of(copy)
