# deque, and the three kinds of dict, which builtins/mappings.py describes.


def defaultdict[K, V](factory: Callable[[], V]) -> dict[K, V]:
    entries: dict[K, V] = {}
    entries._factory = factory
    return _dict_of_kind("defaultdict", entries)


def defaultdict[K, V](factory: Callable[[], V], initial: dict[K, V]) -> dict[K, V]:
    entries: dict[K, V] = defaultdict(factory)
    entries.update(initial)
    return entries


def Counter[K]() -> dict[K, int]:
    counts: dict[K, int] = {}
    return _dict_of_kind("Counter", counts)


def Counter[K](items: _Each[K]) -> dict[K, int]:
    counts: dict[K, int] = Counter()
    _tally(counts, items, 1)
    return counts


def OrderedDict[K, V]() -> dict[K, V]:
    entries: dict[K, V] = {}
    return _dict_of_kind("OrderedDict", entries)


def OrderedDict[K, V](entries: dict[K, V]) -> dict[K, V]:
    return _dict_of_kind("OrderedDict", dict(entries))


def OrderedDict[K, V](pairs: _Each[tuple[K, V]]) -> dict[K, V]:
    return _dict_of_kind("OrderedDict", dict(pairs))


# A ring in a list whose length is a power of two. Its unused places hold zeros.
@final
@unchecked
class deque[T]:
    maxlen: int | None
    _ring: list[T]
    _head: int
    _count: int

    def _take_after(self, other) -> None:
        self.maxlen = other.maxlen
        self.clear()

    @inline
    @pure
    def __len__(self) -> int:
        return self._count

    @inline
    @pure
    def _seek(self, position: int) -> int:
        return position if position < self._count else -1

    @inline
    def _check_size(self, size: int) -> None:
        if self._count != size:
            raise RuntimeError("deque mutated during iteration")

    @inline
    @pure
    def _offset(self, position: int) -> int:
        return (self._head + position) & (self._ring._count - 1)

    @place
    def _item(self, position: int) -> T:
        return self._ring._items + self._offset(position)

    @inline
    @pure
    def _position(self, index: int) -> int:
        if not -self._count <= index < self._count:
            _index_error("deque index out of range")
        return index + self._count if index < 0 else index

    @inline
    @pure
    def __getitem__(self, index: int) -> T:
        return self._item(self._position(index))

    def __setitem__(self, index: int, item: T) -> None:
        self._ring[self._offset(self._position(index))] = item

    def _grow(self) -> None:
        self._ring = list(self) + [_zero(T)] * self._count
        self._head = 0

    def append(self, item: T) -> None:
        if self._count == len(self._ring):
            self._grow()
        self._ring._items[self._offset(self._count)] = item
        self._count += 1
        if self.maxlen is not None and self._count > self.maxlen:
            self.popleft()

    def appendleft(self, item: T) -> None:
        if self._count == len(self._ring):
            self._grow()
        self._head = self._offset(-1)
        self._ring._items[self._head] = item
        self._count += 1
        if self.maxlen is not None and self._count > self.maxlen:
            self.pop()

    def _take(self, position: int) -> T:
        if self._count == 0:
            _index_error("pop from an empty deque")
        item = self._item(position)
        _finalize(self._ring._items[self._offset(position)])
        self._count -= 1
        return item

    def pop(self) -> T:
        return self._take(self._count - 1)

    def popleft(self) -> T:
        item = self._take(0)
        self._head = self._offset(1)
        return item

    def extend(self, items: _Each[T]) -> None:
        for item in list(items):
            self.append(item)

    def extendleft(self, items: _Each[T]) -> None:
        for item in list(items):
            self.appendleft(item)

    def __iadd__(self, items: _Each[T]) -> deque[T]:
        self.extend(items)
        return self

    def rotate(self, steps: int = 1) -> None:
        if self._count > 1:
            forward = steps % self._count
            if forward * 2 < self._count:
                for _ in range(forward):
                    self.appendleft(self.pop())
            else:
                for _ in range(self._count - forward):
                    self.append(self.popleft())

    def clear(self) -> None:
        self._ring = [_zero(T)] * 8
        self._head = self._count = 0

    def _refill(self, items: list[T]) -> None:
        self.clear()
        self.extend(items)

    def reverse(self) -> None:
        self._refill(list(self)[::-1])

    def insert(self, index: int, item: T) -> None:
        if self._count == self.maxlen:
            raise IndexError("deque already at its maximum size")
        items = list(self)
        items.insert(index, item)
        self._refill(items)

    def __delitem__(self, index: int) -> None:
        items = list(self)
        del items[self._position(index)]
        self._refill(items)

    def index(self, item: T) -> int:
        if item not in self:
            raise ValueError(f"{item!r} is not in deque")
        return list(self).index(item)

    def remove(self, item: T) -> None:
        del self[self.index(item)]

    def count(self, item: T) -> int:
        return list(self).count(item)

    def copy(self) -> deque[T]:
        return deque(self, self.maxlen)

    def __eq__(self, other: deque[T]) -> bool:
        return list(self) == list(other)

    def __repr__(self) -> str:
        limit = "" if self.maxlen is None else f", maxlen={self.maxlen}"
        return _shown_once(self, "[...]", lambda: f"deque([{_listed(self)}]{limit})")


def _new_deque[T](*, maxlen: int | None = None) -> deque[T]:
    if maxlen is not None and maxlen < 0:
        raise ValueError("maxlen must be non-negative")
    result = _allocate(deque[T])
    result.maxlen = maxlen
    result.clear()
    return result


def _new_deque[T](iterable: _Each[T], maxlen: int | None = None) -> deque[T]:
    result: deque[T] = deque(maxlen=maxlen)
    result.extend(iterable)
    return result


# The compiler makes a class of each call that this does not describe.
def namedtuple() -> None:
    raise TypeError('write `Name = namedtuple("Name", "its fields")`, or a NamedTuple class')
