# Iterators over iterators. A tuple whose length is an argument is a `tuple[T, ...]`.


def count(start: int = 0, step: int = 1) -> Iterator[int]:
    while True:
        yield start
        start += step


def cycle[T](iterable: _Each[T]) -> Iterator[T]:
    seen: list[T] = []
    for item in iterable:
        seen.append(item)
        yield item
    while seen:
        yield from seen


def repeat[T](item: T) -> Iterator[T]:
    while True:
        yield item


def repeat[T](item: T, times: int) -> Iterator[T]:
    for _ in range(times):
        yield item


def chain[T](*iterables: Iterable[T]) -> Iterator[T]:
    return _chain_from_iterable(iterables)


def _chain_from_iterable[T](iterables: _Each[Iterable[T]]) -> Iterator[T]:
    for iterable in iterables:
        yield from iterable


def islice[T](iterable: _Each[T], stop: int | None) -> Iterator[T]:
    return islice(iterable, 0, stop)


def islice[T](iterable: _Each[T], start: int, stop: int | None, step: int = 1) -> Iterator[T]:
    limit = 0x1FFF_FFFF_FFFF_FFFF if stop is None else stop
    if start < 0 or limit < 0 or step < 1:
        raise ValueError("Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
    for position, item in zip(range(max(start, limit)), iterable):
        if position >= start and (position - start) % step == 0:
            yield item


def accumulate[T](iterable: _Each[T], *, initial: T | None = None) -> Iterator[T]:
    return accumulate(iterable, lambda total, item: total + item, initial=initial)


def accumulate[T](iterable: _Each[T], func: Callable[[T, T], T], *, initial: T | None = None) -> Iterator[T]:
    rest = iter(iterable)
    if initial is None and not rest._advance():
        return
    total = rest._current if initial is None else initial
    yield total
    for item in rest:
        total = func(total, item)
        yield total


def pairwise[T](iterable: _Each[T]) -> Iterator[tuple[T, T]]:
    previous = _zero(T)
    for position, item in enumerate(iterable):
        if position > 0:
            yield (previous, item)
        previous = item


def takewhile[T, R](predicate: Callable[[T], R], iterable: _Each[T]) -> Iterator[T]:
    for item in iterable:
        if not predicate(item):
            return
        yield item


def dropwhile[T, R](predicate: Callable[[T], R], iterable: _Each[T]) -> Iterator[T]:
    is_dropping = True
    for item in iterable:
        is_dropping = is_dropping and bool(predicate(item))
        if not is_dropping:
            yield item


def filterfalse[T, R](predicate: Callable[[T], R], iterable: _Each[T]) -> Iterator[T]:
    return (item for item in iterable if not predicate(item))


def compress[T](data: _Each[T], selectors) -> Iterator[T]:
    return (item for item, is_selected in zip(data, selectors) if is_selected)


def starmap[P, R](function: Callable[P, R], iterable: _Each[P]) -> Iterator[R]:
    return (function(*arguments) for arguments in iterable)


def zip_longest[A, B](first: _Each[A], second: _Each[B]) -> Iterator[tuple[A | None, B | None]]:
    return _padded(first, second, _zero(A | None), _zero(B | None))


def zip_longest[T](first: _Each[T], second: _Each[T], *, fillvalue: T) -> Iterator[tuple[T, T]]:
    return _padded(first, second, fillvalue, fillvalue)


def _padded[A, B](first, second, left: A, right: B) -> Iterator[tuple[A, B]]:
    others = iter(second)
    for item in first:
        yield (item, others._current if others._advance() else right)
    for other in others:
        yield (left, other)


# The groups share the source, so one that is passed over is empty.
@final
class _Grouping[T, K]:
    _source: Iterator[T]
    _key_of: Callable[[T], K]
    _key: K
    _has_item: bool
    # Counts the groups.
    _serial: int

    def _peek(self) -> bool:
        if not self._has_item and self._source._advance():
            self._key, self._has_item = self._key_of(self._source._current), True
        return self._has_item

    def _group(self, key: K, serial: int) -> Iterator[T]:
        while self._serial == serial and self._peek() and self._key == key:
            self._has_item = False
            yield self._source._current

    def _groups(self) -> Iterator[tuple[K, Iterator[T]]]:
        while self._peek():
            key = self._key
            yield (key, self._group(key, self._serial))
            self._serial += 1
            while self._peek() and self._key == key:
                self._has_item = False


def groupby[T](iterable: _Each[T]) -> Iterator[tuple[T, Iterator[T]]]:
    return groupby(iterable, lambda item: item)


def groupby[T, K](iterable: _Each[T], key: Callable[[T], K]) -> Iterator[tuple[K, Iterator[T]]]:
    grouping = _allocate(_Grouping[T, K])
    grouping._source, grouping._key_of = iter(iterable), key
    return grouping._groups()


def product[A, B](first: _Each[A], second: _Each[B]) -> Iterator[tuple[A, B]]:
    xs, ys = list(first), list(second)
    return ((x, y) for x in xs for y in ys)


def product[A, B, C](first: _Each[A], second: _Each[B], third: _Each[C]) -> Iterator[tuple[A, B, C]]:
    xs, ys, zs = list(first), list(second), list(third)
    return ((x, y, z) for x in xs for y in ys for z in zs)


def product[T](*iterables: Iterable[T], repeat: int = 1) -> Iterator[tuple[T, ...]]:
    pools = [list(each) for each in iterables] * repeat
    picks = [0] * len(pools)
    place = 0 if all(pools) else -1
    while place >= 0:
        yield _tuple_of([pool[pick] for pool, pick in zip(pools, picks)])
        place = len(pools) - 1
        while place >= 0 and picks[place] == len(pools[place]) - 1:
            picks[place] = 0
            place -= 1
        if place >= 0:
            picks[place] += 1


# Each pick is at least `gap` after the one before it.
def _selections[T](pool: list[T], length: int, gap: int) -> Iterator[tuple[T, ...]]:
    if length < 0:
        raise ValueError("r must be non-negative")
    picks = [place * gap for place in range(length)]
    while length == 0 or picks[-1] < len(pool):
        yield _picked(pool, picks, length)
        place = length - 1
        while place >= 0 and picks[place] + (length - 1 - place) * gap == len(pool) - 1:
            place -= 1
        if place < 0:
            return
        picks[place] += 1
        for later in range(place + 1, length):
            picks[later] = picks[later - 1] + gap


def combinations[T](iterable: _Each[T], r: int) -> Iterator[tuple[T, ...]]:
    return _selections(list(iterable), r, 1)


def combinations_with_replacement[T](iterable: _Each[T], r: int) -> Iterator[tuple[T, ...]]:
    return _selections(list(iterable), r, 0)


def permutations[T](iterable: _Each[T], r: int | None = None) -> Iterator[tuple[T, ...]]:
    pool = list(iterable)
    if r is not None and r < 0:
        raise ValueError("r must be non-negative")
    return _arrangements(pool, len(pool) if r is None else r)


# Steps through all orders of the positions, skipping those that differ only past `length`.
def _arrangements[T](pool: list[T], length: int) -> Iterator[tuple[T, ...]]:
    order = list(range(len(pool)))
    goes_on = length <= len(pool)
    while goes_on:
        yield _picked(pool, order, length)
        goes_on = _next_order(order._items, len(order), length)


@unchecked
def _picked[T](pool: list[T], positions: list[int], count: int) -> tuple[T, ...]:
    items: list[T] = []
    items._start(count)
    for place in range(count):
        items._push(pool._items[positions._items[place]])
    return _tuple_of(items)


@unchecked
def _next_order(order: _Pointer[int], count: int, length: int) -> bool:
    _reverse_between(order, length, count - 1)
    pivot, successor = count - 2, count - 1
    while pivot >= 0 and order[pivot] > order[pivot + 1]:
        pivot -= 1
    if pivot < 0:
        return False
    while order[successor] < order[pivot]:
        successor -= 1
    order[pivot], order[successor] = order[successor], order[pivot]
    _reverse_between(order, pivot + 1, count - 1)
    return True


@inline
@unchecked
def _reverse_between(order: _Pointer[int], first: int, last: int) -> None:
    while first < last:
        order[first], order[last] = order[last], order[first]
        first, last = first + 1, last - 1
