# list: a block of items that grows by half. The block's spare room holds no values.


@final
@unchecked
class list[T]:
    _items: _Pointer[T]
    _count: int
    _capacity: int

    def __del__(self) -> None:
        self._truncate(0)
        self._items = _resize(self._items, 0)

    def _trace(self) -> None:
        for position in range(self._count):
            _visit(self._items[position])

    # What a copy with other items keeps of its original.
    def _take_after(self, other) -> None:
        pass

    def _reserve(self, count: int) -> None:
        if count > self._capacity:
            capacity = max(count, self._capacity + (self._capacity >> 1) + 4) if self._count else count
            self._items = _resize(self._items, capacity)
            self._capacity = capacity

    def _truncate(self, count: int) -> None:
        if not _is_managed(self._items[0]):
            self._count = count
        while self._count > count:
            self._count -= 1
            _finalize(self._items[self._count])

    @inline
    @pure
    def __len__(self) -> int:
        return self._count

    @inline
    @pure
    def _seek(self, position: int) -> int:
        return position if position < self._count else -1

    @place
    def _item(self, position: int) -> T:
        return self._items + position

    @inline
    @pure
    def _position(self, index: int, message: str) -> int:
        if native.IsBelow(index, self._count):
            return index
        if not native.IsBelow(index + self._count, self._count):
            _index_error(message)
        return index + self._count

    @place
    def __getitem__(self, index: int) -> T:
        return self._items + self._position(index, "list index out of range")

    @inline
    def __setitem__(self, index: int, item: T) -> None:
        position = self._position(index, "list assignment index out of range")
        self._items[position] = item

    def __delitem__(self, index: int) -> None:
        self.pop(self._position(index, "list assignment index out of range"))

    # Needs room.
    @inline
    def _push(self, item: T) -> None:
        place = self._items + self._count
        self._count += 1
        _initialize(place[0])
        place[0] = item

    # Needs room.
    @inline
    def _push_all(self, source: _Pointer[T], count: int) -> None:
        target = self._items + self._count
        self._count += count
        if count > 8 and not _is_managed(source[0]):
            _move(source, target, count)
            return
        for index in range(count):
            _initialize(target[index])
            target[index] = source[index]

    # Gives an empty list room.
    @inline
    def _start(self, capacity: int) -> None:
        self._items = _resize(_zero(_Pointer[T]), capacity)
        self._capacity = capacity

    @inline
    def append(self, item: T) -> None:
        if self._count < self._capacity:
            self._push(item)
        else:
            self._grow_and_push(item)

    # The item may lie in the block that moves.
    def _grow_and_push(self, item: T) -> None:
        kept = item
        self._reserve(max(self._count + 1, 4))
        self._push(kept)

    def extend(self, items: _Each[T]) -> None:
        if isinstance(items, Self):
            self._reserve(self._count + len(items))
            self._push_all(items._items, len(items))
        else:
            for item in items:
                self.append(item)

    def insert(self, index: int, item: T) -> None:
        position = _clamped(index, self._count)
        self._open(position, 1)
        self._items[position] = item

    def _open(self, position: int, count: int) -> None:
        self._reserve(self._count + count)
        _move(self._items + position, self._items + (position + count), self._count - position)
        self._count += count
        for index in range(position, position + count):
            _initialize(self._items[index])

    @inline
    def _close(self, start: int, stop: int) -> None:
        for index in range(start, stop):
            _finalize(self._items[index])
        if stop < self._count:
            _move(self._items + stop, self._items + start, self._count - stop)
        self._count -= stop - start

    @inline
    def pop(self) -> T:
        if self._count == 0:
            _index_error("pop from empty list")
        self._count -= 1
        place = self._items + self._count
        item = place[0]
        _finalize(place[0])
        return item

    def pop(self, index: int) -> T:
        if self._count == 0:
            _index_error("pop from empty list")
        position = self._position(index, "pop index out of range")
        item = self._items[position]
        self._close(position, position + 1)
        return item

    def _find(self, item, start: int, stop: int) -> int:
        position = start
        while position < stop and position < self._count:
            if _same(self._items[position], item):
                return position
            position += 1
        return -1

    def __contains__(self, item: T) -> bool:
        return self._find(item, 0, self._count) >= 0

    def index(self, item: T, start: int = 0, stop: int = 0x1FFF_FFFF_FFFF_FFFF) -> int:
        position = self._find(item, _clamped(start, self._count), _clamped(stop, self._count))
        if position < 0:
            raise ValueError(repr(item) + " is not in list")
        return position

    def remove(self, item: T) -> None:
        position = self._find(item, 0, self._count)
        if position < 0:
            _value_error("list.remove(x): x not in list")
        self.pop(position)

    def count(self, item) -> int:
        total = 0
        for each in self:
            total += _same(each, item)
        return total

    def clear(self) -> None:
        self._truncate(0)

    def copy(self) -> list[T]:
        return self[:]

    def reverse(self) -> None:
        items, last = self._items, self._count - 1
        for index in range(self._count >> 1):
            items[index], items[last - index] = items[last - index], items[index]

    def _slice(self, start: int, stop: int) -> list[T]:
        first = _clamped(start, self._count)
        count = max(_clamped(stop, self._count) - first, 0)
        result: list[T] = []
        result._start(count)
        result._push_all(self._items + first, count)
        return result

    @inline
    def _stride(self, start: int, stop: int, step: int) -> list[T]:
        first, _, count = _stride_span(start, stop, step, self._count)
        result: list[T] = []
        result._start(count)
        source, target = self._items + first, result._items
        result._count = count
        for index in range(count):
            _initialize(target[index])
            target[index] = source[index * step]
        return result

    def _delete_slice(self, start: int, stop: int) -> None:
        first = _clamped(start, self._count)
        self._close(first, max(first, _clamped(stop, self._count)))

    def _delete_stride(self, start: int, stop: int, step: int) -> None:
        doomed = _strided(start, stop, step, self._count)
        self[:] = [item for position, item in enumerate(self) if position not in doomed]

    # The items as a list that changing this one leaves alone.
    @inline
    def _apart(self, items: _Each[T]) -> list[T]:
        if isinstance(items, Self):
            if items is not self:
                return items
        return list(items)

    def _set_slice(self, start: int, stop: int, items: _Each[T]) -> None:
        fresh = self._apart(items)
        first = _clamped(start, self._count)
        if _clamped(stop, self._count) - first != len(fresh) or _is_managed(self._items[0]):
            self._delete_slice(start, stop)
            self._open(first, len(fresh))
        source, target = fresh._items, self._items + first
        for index in range(len(fresh)):
            target[index] = source[index]

    def _set_stride(self, start: int, stop: int, step: int, items: _Each[T]) -> None:
        fresh = self._apart(items)
        positions = _strided(start, stop, step, self._count)
        if step == 1:
            self._set_slice(positions.start, positions.stop, fresh)
            return
        if len(fresh) != len(positions):
            raise ValueError(
                f"attempt to assign sequence of size {len(fresh)}"
                f" to extended slice of size {len(positions)}"
            )
        for position, item in zip(positions, fresh):
            self._items[position] = item

    def __add__(self, other: list[T]) -> list[T]:
        result: list[T] = []
        result._start(self._count + other._count)
        result._push_all(self._items, self._count)
        result._push_all(other._items, other._count)
        return result

    def __iadd__(self, items: _Each[T]) -> list[T]:
        self.extend(items)
        return self

    def __mul__(self, times: int) -> list[T]:
        result: list[T] = []
        size = native.SizeProduct(self._count, times)
        result._start(size)
        result._push_all(self._items, min(self._count, size))
        while result._count < size:
            result._push_all(result._items, min(result._count, size - result._count))
        return result

    def __rmul__(self, times: int) -> list[T]:
        return self * times

    def __imul__(self, times: int) -> list[T]:
        self[:] = self * times
        return self

    # The length of the part that two lists begin with alike.
    def _common[U](self, other: list[U]) -> int:
        position = 0
        while position < self._count and position < other._count:
            if not _same(self._items[position], other._items[position]):
                break
            position += 1
        return position

    def __eq__[U](self, other: list[U]) -> bool:
        return self._count == other._count and self._common(other) == self._count

    def __lt__[U](self, other: list[U]) -> bool:
        position = self._common(other)
        return position < other._count and (position == self._count or _is_lt(self[position], other[position]))

    def __le__[U](self, other: list[U]) -> bool:
        position = self._common(other)
        return position == self._count or position < other._count and _is_le(self[position], other[position])

    def __gt__[U](self, other: list[U]) -> bool:
        position = self._common(other)
        return position < self._count and (position == other._count or _is_gt(self[position], other[position]))

    def __ge__[U](self, other: list[U]) -> bool:
        position = self._common(other)
        return position == other._count or position < self._count and _is_ge(self[position], other[position])

    def __repr__(self) -> str:
        if _is_scalar(self._items[0]):
            return "[" + _listed(self) + "]"
        return _shown_once(self, "[...]", lambda: "[" + _listed(self) + "]")

    def sort(self, *, key: None = None, reverse: bool = False) -> None:
        if _is_text(T):
            if self._count > 256:
                self._arrange([_ranked(item, position) for position, item in enumerate(self)], reverse)
                return
        _sort(self, None, reverse)

    def sort[K](self, *, key: Callable[[T], K], reverse: bool = False) -> None:
        if _is_text(K):
            self._arrange([_ranked(key(item), position) for position, item in enumerate(self)], reverse)
        else:
            self._arrange([(key(item), position) for position, item in enumerate(self)], reverse)

    # Each pair is an item's key and its position.
    def _arrange[K](self, pairs: list[tuple[K, int]], reverse: bool) -> None:
        _sort(pairs, True, reverse)
        if len(pairs) != self._count:
            _value_error("list modified during sort")
        former = self._items
        self._start(self._count)
        for target, (_, position) in enumerate(pairs):
            _move(former + position, self._items + target, 1)
        _resize(former, 0)


# Unchecked code would compare ints as words.
@inline
def _is_lt(left, right) -> bool:
    return left < right


@inline
def _is_le(left, right) -> bool:
    return left <= right


@inline
def _is_gt(left, right) -> bool:
    return left > right


@inline
def _is_ge(left, right) -> bool:
    return left >= right


@inline
@pure
@unchecked
def _clamped(index: int, count: int) -> int:
    return max(index + count, 0) if index < 0 else min(index, count)


def _new_list[T]() -> list[T]:
    return []


def _new_list[T](items: _Each[T]) -> list[T]:
    result: list[T] = []
    result.extend(items)
    return result


@inline
def _as_list[T](items: _Each[T]) -> list[T]:
    if isinstance(items, list):
        return items
    return items._list if _has_method(items, "_extend") else list(items)


def _unpack[T](items: _Each[T], count: int, has_star: bool) -> list[T]:
    if isinstance(items, Iterable):
        if not has_star:
            return _unpack([item for _, item in zip(range(count + 1), items)], count, False)
    if not isinstance(items, list):
        return _unpack(_as_list(items), count, has_star)
    if len(items) < count:
        expected = f"at least {count}" if has_star else str(count)
        raise ValueError(f"not enough values to unpack (expected {expected}, got {len(items)})")
    if len(items) > count and not has_star:
        raise ValueError(f"too many values to unpack (expected {count})")
    return items
