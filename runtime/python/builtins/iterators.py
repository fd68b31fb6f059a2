# Iterables, and the builtins that make iterators.


class Iterable[T]:
    def __iter__(self) -> Iterator[T]: ...

    # None if `in` has to look at each item.
    def _holds(self, item: object) -> bool | None:
        return None

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return _describe_iterator(id(self))


def _describe_iterator(address: int) -> str:
    return native.DescribeObject("generator", address)


# A container as an Iterable, which can be walked again.
class _Rewinding[C, T](Iterable[T]):
    _container: C

    def __iter__(self) -> Iterator[T]:
        return _iterate(self._container, _zero(T))

    def _holds(self, item: object) -> bool | None:
        if isinstance(self._container, str):
            return item in self._container if isinstance(item, str) else None
        return _ask_contains(self._container, item)

    def __bool__(self) -> bool:
        return bool(self._container)

    def __repr__(self) -> str:
        return repr(self._container)


# An `item` parameter only names the type that is wanted.
def _iterable[C, T](container: C, item: T) -> Iterable[T]:
    result = _allocate(_Rewinding[C, T])
    result._container = container
    return result


def _iterate[S, T](items: _Each[S], item: T) -> Iterator[T]:
    for each in items:
        yield each


def _until_stopped[T](iterator, item: T) -> Iterator[T]:
    while True:
        try:
            each = iterator.__next__()
        except StopIteration:
            return
        yield each


def _by_enumerator[T](collection, item: T) -> Iterator[T]:
    enumerator = collection.GetEnumerator()
    try:
        while enumerator.MoveNext():
            yield enumerator.Current
    finally:
        if _has_method(enumerator, "Free"):
            enumerator.Free()


def _by_index[T](sequence, item: T) -> Iterator[T]:
    index = 0
    while True:
        try:
            each = sequence[index]
        except IndexError:
            return
        yield each
        index += 1


def iter[T](items: Iterator[T]) -> Iterator[T]:
    return items


def iter[T](items: _Each[T]) -> Iterator[T]:
    return _iterate(items, _zero(T))


def iter[T](function: Callable[[], T], sentinel: T) -> Iterator[T]:
    while (item := function()) != sentinel:
        yield item


def next[T](iterator: _Each[T]) -> T:
    return iterator.__next__()


def next[T](iterator: _Each[T], default: T) -> T:
    if isinstance(iterator, Iterator):
        return iterator._current if iterator._advance() else default
    try:
        return iterator.__next__()
    except StopIteration:
        return default


def next(iterator, default: object) -> object:
    for item in iterator:
        return item
    return default


def enumerate[T](items: _Each[T], start: int = 0) -> Iterator[tuple[int, T]]:
    for item in items:
        yield (start, item)
        start += 1


def _zip[A](first: _Each[A]) -> Iterator[tuple[A]]:
    yield from zip(first)


def _zip[A, B](first: _Each[A], second: _Each[B]) -> Iterator[tuple[A, B]]:
    yield from zip(first, second)


def _zip[A, B](first: _Each[A], second: _Each[B], *, strict: bool) -> Iterator[tuple[A, B]]:
    others = iter(second)
    for item in first:
        if not others._advance():
            if strict:
                raise ValueError("zip() argument 2 is shorter than argument 1")
            return
        yield (item, others._current)
    if strict and others._advance():
        raise ValueError("zip() argument 2 is longer than argument 1")


def _zip[A, B, C](first: _Each[A], second: _Each[B], third: _Each[C]) -> Iterator[tuple[A, B, C]]:
    yield from zip(first, second, third)


def _zip[A, B, C, D](
    first: _Each[A], second: _Each[B], third: _Each[C], fourth: _Each[D]
) -> Iterator[tuple[A, B, C, D]]:
    yield from zip(first, second, third, fourth)


def _zip_all[T](rows: list[list[T]]) -> Iterator[tuple[T, ...]]:
    kept = rows[:]
    for position in range(min([len(row) for row in kept], default=0)):
        yield _tuple_of([row[position] for row in kept])


def _zip_all[T](rows: _Each[Iterable[T]]) -> Iterator[tuple[T, ...]]:
    iterators = [iter(row) for row in rows]
    while iterators:
        column: list[T] = []
        for iterator in iterators:
            if not iterator._advance():
                return
            column.append(iterator._current)
        yield tuple(column)


def _columns[A, B](rows: _Each[tuple[A, B]]) -> tuple[tuple[A, ...], tuple[B, ...]]:
    kept = _some_rows(rows, 2)
    return (tuple([row[0] for row in kept]), tuple([row[1] for row in kept]))


def _columns[A, B, C](rows: _Each[tuple[A, B, C]]) -> tuple[tuple[A, ...], tuple[B, ...], tuple[C, ...]]:
    kept = _some_rows(rows, 3)
    first, second = _columns([row[:2] for row in kept])
    return (first, second, tuple([row[2] for row in kept]))


def _some_rows[T](rows: _Each[T], width: int) -> list[T]:
    kept = _as_list(rows)
    if not kept:
        raise ValueError(f"not enough values to unpack (expected {width}, got 0)")
    return kept


def map[T, R](function: Callable[[T], R], items: _Each[T]) -> Iterator[R]:
    for item in items:
        yield function(item)


def map[A, B, R](function: Callable[[A, B], R], first: _Each[A], second: _Each[B]) -> Iterator[R]:
    for a, b in zip(first, second):
        yield function(a, b)


def map[A, B, C, R](
    function: Callable[[A, B, C], R], first: _Each[A], second: _Each[B], third: _Each[C]
) -> Iterator[R]:
    for a, b, c in zip(first, second, third):
        yield function(a, b, c)


def filter[T](function: None, items: _Each[T | None]) -> Iterator[T]:
    for item in items:
        if item:
            yield item


def filter[T, R](function: Callable[[T], R], items: _Each[T]) -> Iterator[T]:
    for item in items:
        if function(item):
            yield item


def _reversed[T](items: _Each[T]) -> Iterator[T]:
    if isinstance(items, (dict, _Keys, _Values, _Items, str, tuple)):
        return reversed(list(items))
    return _backward(items, len(items) - 1, _zero(T))


def _backward[T](items, index: int, item: T) -> Iterator[T]:
    while 0 <= index < len(items):
        yield items[index]
        index -= 1
