# set and frozenset. The order of a set shows in output, so the table has CPython's sizes and
# sequence of probes: ten neighbouring slots, then a jump that takes in more of the hash.
#
# A slot holds a hash and an item. The hash is -1 after a deletion, and the least int if the
# slot was never used.


@final
@unchecked
class set[T]:
    _slots: _Pointer[tuple[int, T]]
    _size: int
    _count: int
    # Deleted slots included.
    _filled: int
    # Where `pop` looks next.
    _finger: int
    _is_frozen: bool

    def __del__(self) -> None:
        self.clear()

    def _trace(self) -> None:
        for slot in range(self._size):
            _visit(self._slots[slot])

    def _take_after(self, other) -> None:
        self._is_frozen = other._is_frozen

    def clear(self) -> None:
        slots, size = self._slots, self._size
        self._slots = _zero(_Pointer[tuple[int, T]])
        self._size = self._count = self._filled = 0
        for slot in range(size):
            _finalize(slots[slot])
        _resize(slots, 0)

    @inline
    @pure
    def _hash(self, item) -> int:
        code = hash(item)
        return -2 if code == -1 or code == -0x8000_0000_0000_0000 else code

    @inline
    @pure
    def _is_live(self, slot: int) -> bool:
        return self._slots[slot][0] != -1 and self._slots[slot][0] != -0x8000_0000_0000_0000

    # The slot that holds an item, or else the complement of the one to put it in.
    @pure
    def _probe(self, item, code: int) -> int:
        mask, rest, free = self._size - 1, code, -1
        start = code & mask
        if self._slots[start][0] == -0x8000_0000_0000_0000:
            return ~start
        while True:
            for slot in range(start, start + 10 if start + 9 <= mask else start + 1):
                found = self._slots[slot][0]
                if found == code and _same(self._slots[slot][1], item):
                    return slot
                if found == -0x8000_0000_0000_0000:
                    return ~(slot if free < 0 else free)
                if found == -1:
                    free = slot
            rest >>= 5
            start = (start * 5 + 1 + rest) & mask

    # The slot for an item that is not there, in a table without deletions.
    @inline
    @pure
    def _unused_slot(self, code: int) -> int:
        slots, mask, rest = self._slots, self._size - 1, code
        start = code & mask
        while slots[start][0] != -0x8000_0000_0000_0000:
            if start + 9 <= mask:
                for slot in range(start + 1, start + 10):
                    if slots[slot][0] == -0x8000_0000_0000_0000:
                        return slot
            rest >>= 5
            start = (start * 5 + 1 + rest) & mask
        return start

    @inline
    def _start(self, least: int) -> None:
        size = 8
        while size <= least:
            size <<= 1
        slots = _resize(_zero(_Pointer[tuple[int, T]]), size)
        for slot in range(size):
            _initialize(slots[slot])
            slots[slot][0] = -0x8000_0000_0000_0000
        self._slots, self._size, self._filled = slots, size, self._count

    def _rebuild(self, least: int) -> None:
        old, old_size = self._slots, self._size
        self._start(least)
        for slot in range(old_size):
            code = old[slot][0]
            if code != -1 and code != -0x8000_0000_0000_0000:
                _move(old + slot, self._slots + self._unused_slot(code), 1)
        _resize(old, 0)

    # Fills a set that has never had an item.
    def _copy_from(self, other: set[T]) -> None:
        self._start(other._count * 2 if other._count * 5 >= 21 else 0)
        is_alike = self._size == other._size and other._filled == other._count
        for slot in range(other._size):
            if other._is_live(slot):
                self._slots[slot if is_alike else self._unused_slot(other._slots[slot][0])] = other._slots[slot]
        self._count = self._filled = other._count

    def add(self, item: T) -> None:
        if self._size == 0:
            self._start(0)
        code = self._hash(item)
        slot = ~self._probe(item, code)
        if slot < 0:
            return
        self._filled += self._slots[slot][0] != -1
        self._count += 1
        self._slots[slot][0] = code
        self._slots[slot][1] = item
        if self._filled * 5 >= (self._size - 1) * 3:
            self._rebuild(self._count * (2 if self._count > 50000 else 4))

    @inline
    @pure
    def _find(self, item) -> int:
        return -1 if self._count == 0 else self._probe(item, self._hash(item))

    def _vacate(self, slot: int) -> None:
        self._slots[slot][0] = -1
        self._count -= 1
        _finalize(self._slots[slot][1])

    def discard(self, item: T) -> None:
        slot = self._find(item)
        if slot >= 0:
            self._vacate(slot)

    def remove(self, item: T) -> None:
        if item not in self:
            _key_error(item)
        self.discard(item)

    def pop(self) -> T:
        if self._count == 0:
            _key_error("pop from an empty set")
        slot = self._seek(self._finger & (self._size - 1))
        if slot < 0:
            slot = self._seek(0)
        item = self._slots[slot][1]
        self._vacate(slot)
        self._finger = slot + 1
        return item

    @inline
    @pure
    def __len__(self) -> int:
        return self._count

    @inline
    @pure
    def __contains__(self, item: T) -> bool:
        return self._find(item) >= 0

    def __contains__(self, item) -> bool:
        return self._find(item) >= 0

    @inline
    def _check_size(self, size: int) -> None:
        if self._count != size:
            _changed_size("Set")

    @inline
    @pure
    def _seek(self, start: int) -> int:
        for slot in range(start, self._size):
            if self._is_live(slot):
                return slot
        return -1

    @place
    def _item(self, slot: int) -> T:
        return _address(self._slots[slot][1])

    def update(self, items: _Each[T]) -> None:
        if isinstance(items, Self):
            if self._size == 0:
                self._copy_from(items)
                return
        if isinstance(items, (set, dict)):
            if self._size == 0:
                self._rebuild(0)
            if (self._filled + len(items)) * 5 >= (self._size - 1) * 3:
                self._rebuild((self._count + len(items)) * 2)
        if isinstance(items, Self):
            if self._filled == 0 and self._size == items._size and items._filled == items._count:
                for slot in range(self._size):
                    self._slots[slot] = items._slots[slot]
                self._count = self._filled = items._count
                return
        for item in items:
            self.add(item)

    def update(self, *others: Iterable[T]) -> None:
        for other in others:
            self.update(other)

    @inline
    def _empty(self) -> set[T]:
        result: set[T] = set()
        result._is_frozen = self._is_frozen
        return result

    def copy(self) -> set[T]:
        result = self._empty()
        result.update(self)
        return result

    def _as_constant(self) -> set[T]:
        return set(list(self)).copy()

    def _become(self, other: set[T]) -> None:
        self._slots, other._slots = other._slots, self._slots
        self._size, other._size = other._size, self._size
        self._count, self._filled = other._count, other._filled

    def union(self, items: _Each[T]) -> set[T]:
        result = self.copy()
        result.update(items)
        return result

    def union(self, *others: set[T]) -> set[T]:
        result = self.copy()
        for other in others:
            result.update(other)
        return result

    def union(self, *others: Iterable[T]) -> set[T]:
        result = self.copy()
        result.update(*others)
        return result

    def intersection(self, items: _Each[T]) -> set[T]:
        result = self._empty()
        if isinstance(items, set):
            if len(items) > self._count:
                result.update([item for item in self if item in items])
                return result
        result.update([item for item in items if item in self])
        return result

    def intersection(self, *others: set[T]) -> set[T]:
        result = self.copy()
        for other in others:
            result = result.intersection(other)
        return result

    def intersection(self, *others: Iterable[T]) -> set[T]:
        return self.intersection(*[set(other) for other in others])

    def intersection_update(self, items: _Each[T]) -> None:
        self._become(self.intersection(items))

    def difference(self, items: _Each[T]) -> set[T]:
        if isinstance(items, (set, dict)):
            if self._count >> 2 <= len(items):
                kept = self._empty()
                kept.update([item for item in self if item not in items])
                return kept
        result = self.copy()
        result.difference_update(items)
        return result

    def difference(self, *others: Iterable[T]) -> set[T]:
        result = self.copy()
        for other in others:
            result.difference_update(other)
        return result

    def difference_update(self, items: _Each[T]) -> None:
        for item in list(items):
            self.discard(item)
        if self._filled - self._count > (self._size - 1) // 4 and self._size > 0:
            self._rebuild(self._count * (2 if self._count > 50000 else 4))

    def symmetric_difference(self, items: _Each[T]) -> set[T]:
        result = self._empty()
        result.update(items)
        result.symmetric_difference_update(self)
        return result

    def symmetric_difference_update(self, items: _Each[T]) -> None:
        if not isinstance(items, set):
            self.symmetric_difference_update(set(items))
            return
        for item in list(items):
            if item in self:
                self.discard(item)
            else:
                self.add(item)

    def issubset(self, items: _Each[T]) -> bool:
        return self <= set(items)

    def issuperset(self, items: _Each[T]) -> bool:
        return all(item in self for item in items)

    def isdisjoint(self, items: _Each[T]) -> bool:
        return not any(item in self for item in items)

    def __or__(self, other: set[T]) -> set[T]:
        return self.union(other)

    def __and__(self, other: set[T]) -> set[T]:
        return self.intersection(other)

    def __sub__(self, other: set[T]) -> set[T]:
        return self.difference(other)

    def __xor__(self, other: set[T]) -> set[T]:
        return self.symmetric_difference(other)

    def _changeable(self) -> set[T]:
        return self.copy() if self._is_frozen else self

    def __ior__(self, other: set[T]) -> set[T]:
        result = self._changeable()
        result.update(other)
        return result

    def __iand__(self, other: set[T]) -> set[T]:
        result = self._changeable()
        result.intersection_update(other)
        return result

    def __isub__(self, other: set[T]) -> set[T]:
        result = self._changeable()
        result.difference_update(other)
        return result

    def __ixor__(self, other: set[T]) -> set[T]:
        result = self._changeable()
        result.symmetric_difference_update(other)
        return result

    def __le__(self, other: set[T]) -> bool:
        return self._count <= other._count and other.issuperset(self)

    def __lt__(self, other: set[T]) -> bool:
        return self._count < other._count and self <= other

    def __ge__(self, other: set[T]) -> bool:
        return other <= self

    def __gt__(self, other: set[T]) -> bool:
        return other < self

    def __eq__[U](self, other: set[U]) -> bool:
        return self._count == other._count and all([item in other for item in self])

    def __hash__(self) -> int:
        if not self._is_frozen:
            _type_error("unhashable type: 'set'")
        total = self._count
        for item in self:
            total += native.AddToHash(0, hash(item))
        return total

    def __repr__(self) -> str:
        name = "frozenset" if self._is_frozen else "set"
        if self._count == 0:
            return name + "()"
        items = _shown_once(self, "", lambda: "{" + _listed(self) + "}")
        return f"{name}({items or '...'})" if self._is_frozen or not items else items

    def _type(self) -> type:
        return _kind(_frozenset) if self._is_frozen else _kind(set)


class _frozenset: ...


def _new_set[T]() -> set[T]:
    return _allocate(set[T])


def _new_set[T](items: _Each[T]) -> set[T]:
    result = _allocate(set[T])
    result.update(items)
    return result


def _set_union[T](*sets: set[T]) -> set[T]:
    return sets[0].union(*sets[1:])


def _set_intersection[T](*sets: set[T]) -> set[T]:
    return sets[0].intersection(*sets[1:])


def _new_frozenset[T]() -> set[T]:
    return _new_frozenset(_allocate(set[T]))


def _new_frozenset[T](items: _Each[T]) -> set[T]:
    result: set[T] = set(items)
    result._is_frozen = True
    return result
