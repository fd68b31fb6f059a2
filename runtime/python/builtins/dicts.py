# dict: entries in order of insertion, and an open-addressed table that finds them.
#
# An entry's tag is 31 mixed bits of its key's hash, or -1 once it is deleted. A slot of the
# table is 0 if it was never used, -1 after a deletion, and otherwise holds a tag in its upper
# half and the entry's position plus one in its lower half.
#
# A str key also has its digest beside the entries. For a short one that is the whole text, so a
# look-up need not fetch the key from wherever it was allocated.


@final
@unchecked
class dict[K, V]:
    _table: _Pointer[int]
    _mask: int
    _entries: _Pointer[tuple[K, V]]
    _tags: _Pointer[int]
    _digests: _Pointer[tuple[int, int]]
    _count: int
    # No entry before `_first` or from `_end` is live.
    _first: int
    _end: int
    # How many more entries fit before the table is rebuilt.
    _room: int
    # For the module collections, as mappings.py describes.
    _kind: str
    _factory: Callable[[], V] | None
    _nothing: V

    def __del__(self) -> None:
        self.clear()

    def _trace(self) -> None:
        for position in range(self._end):
            _visit(self._entries[position])

    def _take_after(self, other) -> None:
        self._kind, factory = other._kind, other._factory
        if _fits(0, V):
            self._nothing = 0
        if factory is not None:
            if _fits(factory(), V):
                self._factory = lambda: factory()

    def clear(self) -> None:
        entries, end = self._entries, self._end
        self._entries = _zero(_Pointer[tuple[K, V]])
        self._table = _resize(self._table, 0)
        self._tags = _resize(self._tags, 0)
        self._digests = _resize(self._digests, 0)
        self._mask = self._count = self._first = self._end = self._room = 0
        for position in range(end):
            _finalize(entries[position])
        _resize(entries, 0)

    @inline
    @pure
    def _tag(self, key) -> int:
        mixed = hash(key) * -0x61C8_8646_80B5_83EB
        return (mixed ^ mixed << 29) >> 33

    # Not if a key may also be of another type.
    @inline
    @pure
    def _has_digests(self) -> bool:
        return isinstance(_zero(K), str)

    @inline
    @pure
    def _has_key_at(self, position: int, key) -> bool:
        if isinstance(key, str):
            if self._has_digests() and native.IsShortText(key):
                head, tail = self._digests[position]
                return (head ^ native.HeadOfText(key)) | (tail ^ native.TailOfText(key)) == 0
        return _same(self._entries[position][0], key)

    # The slot that holds a key, or -1.
    @inline
    @pure
    def _slot(self, key, tag: int) -> int:
        if self._count == 0:
            return -1
        slot = tag & self._mask
        while True:
            found = self._table[slot]
            if found >> 32 == tag and found != 0:
                if self._has_key_at((found & 0xFFFF_FFFF) - 1, key):
                    return slot
            elif found == 0:
                return -1
            slot = (slot + 1) & self._mask

    # The position of a key's entry, or -1.
    @pure
    def _find(self, key, tag: int) -> int:
        slot = self._slot(key, tag)
        return -1 if slot < 0 else (self._table[slot] & 0xFFFF_FFFF) - 1

    @inline
    def _link(self, tag: int, position: int) -> None:
        slot = tag & self._mask
        while self._table[slot] != 0:
            slot = (slot + 1) & self._mask
        self._table[slot] = tag << 32 | position + 1

    def _rebuild(self) -> None:
        size = 8
        while size < self._count * 3:
            size <<= 1
        live = 0
        for position in range(self._end):
            if self._tags[position] >= 0:
                if live < position:
                    _move(self._entries + position, self._entries + live, 1)
                    self._tags[live] = self._tags[position]
                    if self._has_digests():
                        self._digests[live] = self._digests[position]
                live += 1
        self._first, self._end, self._room = 0, live, (size >> 1) - live
        self._entries = _resize(self._entries, size >> 1)
        self._tags = _resize(self._tags, size >> 1)
        if self._has_digests():
            self._digests = _resize(self._digests, size >> 1)
        self._table = _resize(_resize(self._table, 0), size)
        self._mask = size - 1
        for slot in range(size):
            self._table[slot] = 0
        for position in range(live):
            self._link(self._tags[position], position)

    # Returns the new entry's position. The key and the value may lie in the block that moves.
    def _add(self, key: K, tag: int, value: V) -> int:
        entry = (key, value)
        if self._room == 0:
            self._rebuild()
        position = self._end
        _initialize(self._entries[position])
        self._entries[position] = entry
        self._tags[position] = tag
        kept = entry[0]
        if isinstance(kept, str):
            if self._has_digests():
                self._digests[position] = (native.HeadOfText(kept), native.TailOfText(kept))
        self._link(tag, position)
        self._end += 1
        self._count += 1
        self._room -= 1
        return position

    def _remove(self, slot: int) -> V:
        position = (self._table[slot] & 0xFFFF_FFFF) - 1
        value = self._entries[position][1]
        self._table[slot] = self._tags[position] = -1
        self._count -= 1
        while self._end > self._first and self._tags[self._end - 1] < 0:
            self._end -= 1
        while self._first < self._end and self._tags[self._first] < 0:
            self._first += 1
        _finalize(self._entries[position])
        return value

    @inline
    @pure
    def __len__(self) -> int:
        return self._count

    @inline
    def _check_size(self, size: int) -> None:
        if self._count != size:
            _changed_size("dictionary")

    @inline
    @pure
    def _seek(self, start: int) -> int:
        for position in range(max(start, self._first), self._end):
            if self._tags[position] >= 0:
                return position
        return -1

    @place
    def _item(self, position: int) -> K:
        return _address(self._entries[position][0])

    @inline
    @pure
    def __contains__(self, key: K) -> bool:
        return self._find(key, self._tag(key)) >= 0

    # A key of another type may still equal one of these, as 1.0 does 1.
    def __contains__(self, key) -> bool:
        return self._find(key, self._tag(key)) >= 0

    @place
    def __getitem__(self, key: K) -> V:
        position = self._find(key, self._tag(key))
        if position < 0:
            if _has_collections():
                return _missing(self, key)
            _key_error(key)
        return _address(self._entries[position][1])

    def __getitem__(self, key) -> V:
        position = self._find(key, self._tag(key))
        if position < 0:
            if self._kind == "Counter":
                return self._nothing
            _key_error(key)
        return self._entries[position][1]

    @inline
    def __setitem__(self, key: K, value: V) -> None:
        tag = self._tag(key)
        position = self._find(key, tag)
        if position < 0:
            self._add(key, tag, value)
        else:
            self._entries[position][1] = value

    def __delitem__(self, key: K) -> None:
        if not _has_collections() or self._kind != "Counter" or key in self:
            self.pop(key)

    @inline
    @pure
    def get(self, key: K, default: V) -> V:
        position = self._find(key, self._tag(key))
        return default if position < 0 else self._entries[position][1]

    @inline
    @pure
    def get(self, key: K, default: V | None = None) -> V | None:
        position = self._find(key, self._tag(key))
        return default if position < 0 else self._entries[position][1]

    def get(self, key, default: V) -> V:
        return self[key] if key in self else default

    def get(self, key, default: V | None = None) -> V | None:
        return self[key] if key in self else default

    def get(self, key, default: object) -> object:
        return self[key] if key in self else default

    def setdefault(self, key: K, default: V) -> V:
        tag = self._tag(key)
        position = self._find(key, tag)
        if position < 0:
            position = self._add(key, tag, default)
        return self._entries[position][1]

    def pop(self, key: K) -> V:
        slot = self._slot(key, self._tag(key))
        if slot < 0:
            _key_error(key)
        return self._remove(slot)

    def pop(self, key: K, default: V) -> V:
        return self.pop(key) if key in self else default

    def pop(self, key: K, default: V | None) -> V | None:
        return self.pop(key) if key in self else default

    def pop(self, key: K, default: object) -> object:
        return self.pop(key) if key in self else default

    def popitem(self, last: bool = True) -> tuple[K, V]:
        if self._count == 0:
            _key_error("dictionary is empty" if self._kind else "popitem(): dictionary is empty")
        key = self._entries[self._end - 1 if last else self._first][0]
        return (key, self.pop(key))

    def update(self, other: dict[K, V]) -> None:
        if _has_collections() and _is_scalar(self._nothing) and isinstance(self._nothing, (int, float)):
            if self._kind == "Counter":
                _tally(self, other, 1)
                return
        for key, value in other.items():
            self[key] = value

    def update(self, pairs: _Each[tuple[K, V]]) -> None:
        for key, value in pairs:
            self[key] = value

    def update(self, keys: _Each[K]) -> None:
        _require_kind(self, "Counter", "update")
        _tally(self, keys, 1)

    def subtract(self, keys: _Each[K]) -> None:
        _require_kind(self, "Counter", "subtract")
        _tally(self, keys, -1)

    def most_common(self, n: int | None = None) -> list[tuple[K, V]]:
        _require_kind(self, "Counter", "most_common")
        ranked = sorted(self.items(), key=lambda entry: entry[1], reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def total(self) -> V:
        _require_kind(self, "Counter", "total")
        return sum(self.values())

    def elements(self) -> Iterator[K]:
        _require_kind(self, "Counter", "elements")
        return (key for key, count in self.items() for _ in range(count))

    def move_to_end(self, key: K, last: bool = True) -> None:
        _require_kind(self, "OrderedDict", "move_to_end")
        self[key] = self.pop(key)
        if not last:
            for other in list(self)[:-1]:
                self[other] = self.pop(other)

    def copy(self) -> dict[K, V]:
        result = {**self}
        result._kind, result._factory = self._kind, self._factory
        return result

    def keys(self) -> _Keys[K, V]:
        view = _allocate(_Keys[K, V])
        view._dict = self
        return view

    def values(self) -> _Values[K, V]:
        view = _allocate(_Values[K, V])
        view._dict = self
        return view

    def items(self) -> _Items[K, V]:
        view = _allocate(_Items[K, V])
        view._dict = self
        return view

    def __or__(self, other: dict[K, V]) -> dict[K, V]:
        if _has_collections() and _is_scalar(self._nothing) and isinstance(self._nothing, (int, float)):
            if self._kind == "Counter" and other._kind == "Counter":
                return _combined(self, other, max)
        result = {**self} if self._kind == "Counter" else self.copy()
        result.update(other)
        return result

    def __ior__(self, other: dict[K, V]) -> dict[K, V]:
        if _has_collections() and _is_scalar(self._nothing) and isinstance(self._nothing, (int, float)):
            if self._kind == "Counter":
                return _revised(self, other, other, max)
        self.update(other)
        return self

    def __iand__(self, other: dict[K, V]) -> dict[K, V]:
        return _revised(self, other, self, min)

    def __iadd__(self, other: dict[K, V]) -> dict[K, V]:
        return _revised(self, other, other, lambda left, right: left + right)

    def __isub__(self, other: dict[K, V]) -> dict[K, V]:
        return _revised(self, other, other, lambda left, right: left - right)

    def __and__(self, other: dict[K, V]) -> dict[K, V]:
        return _combined(self, other, min)

    def __add__(self, other: dict[K, V]) -> dict[K, V]:
        return _combined(self, other, lambda left, right: left + right)

    def __sub__(self, other: dict[K, V]) -> dict[K, V]:
        return _combined(self, other, lambda left, right: left - right)

    def __eq__[L, W](self, other: dict[L, W]) -> bool:
        if _has_collections():
            if self._kind == other._kind == "OrderedDict":
                return list(self.items()) == list(other.items())
            if self._kind == other._kind == "Counter":
                return _counts_match(self, other) and _counts_match(other, self)
        for key, value in self.items():
            if key not in other or not _same(value, other[key]):
                return False
        return self._count == other._count

    def __repr__(self) -> str:
        if _has_collections():
            if self._kind:
                return _mapping_repr(self)
        return self._braced()

    def _braced(self) -> str:
        return _shown_once(self, "{...}", lambda: "{" + ", ".join([f"{key!r}: {value!r}" for key, value in self.items()]) + "}")

    def _type(self) -> type:
        return _mapping_type(self._kind) if _has_collections() else _kind(dict)


def _new_dict[K, V]() -> dict[K, V]:
    return {}


def _new_dict[K, V](other: dict[K, V]) -> dict[K, V]:
    return {**other}


def _new_dict[K, V](pairs: _Each[tuple[K, V]]) -> dict[K, V]:
    result: dict[K, V] = {}
    result.update(pairs)
    return result


def _new_dict[T](pairs: _Each[list[T]]) -> dict[T, T]:
    result: dict[T, T] = {}
    for index, pair in enumerate(pairs):
        if len(pair) != 2:
            raise ValueError(f"dictionary update sequence element #{index} has length {len(pair)}; 2 is required")
        result[pair[0]] = pair[1]
    return result


def _new_dict(source: _Each[object]) -> dict[object, object]:
    if _is_boxed_like(source, _zero(dict[object, object])):
        return {**_unboxed(source, _zero(dict[object, object]), True)}
    return _new_dict([[part for part in pair] for pair in source])


def _dict_fromkeys[K, V](keys: _Each[K], value: V) -> dict[K, V]:
    return {key: value for key in keys}


def _dict_fromkeys[K](keys: _Each[K]) -> dict[K, None]:
    return {key: None for key in keys}
