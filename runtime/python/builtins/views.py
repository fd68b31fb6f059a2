# What a dict's keys(), values() and items() return.


@final
class _View[K, V]:
    _dict: dict[K, V]

    @inline
    @pure
    def __len__(self) -> int:
        return self._dict._count

    @inline
    def _check_size(self, size: int) -> None:
        self._dict._check_size(size)

    @inline
    @pure
    def _seek(self, start: int) -> int:
        return self._dict._seek(start)

    def _prefix(self) -> str:
        return "odict" if self._dict._kind == "OrderedDict" else "dict"


@final
class _Keys[K, V](_View[K, V]):
    @place
    def _item(self, position: int) -> K:
        return _address(self._dict._entries[position][0])

    def __repr__(self) -> str:
        return self._prefix() + "_keys([" + _listed(self) + "])"

    def __contains__(self, key: K) -> bool:
        return key in self._dict

    def __and__(self, other: _Each[K]) -> set[K]:
        return {key for key in other if key in self._dict}

    def __or__(self, other: _Each[K]) -> set[K]:
        return set(self).union(other)

    def __sub__(self, other: _Each[K]) -> set[K]:
        return set(self).difference(other)

    def __xor__(self, other: _Each[K]) -> set[K]:
        return set(self).symmetric_difference(other)

    def __rsub__(self, other: set[K]) -> set[K]:
        return other.difference(self)

    def __rand__(self, other: set[K]) -> set[K]:
        return self & other

    def __ror__(self, other: set[K]) -> set[K]:
        return other.union(self)

    def __le__(self, other: _Each[K]) -> bool:
        return set(self) <= set(other)

    def __ge__(self, other: _Each[K]) -> bool:
        return set(self) >= set(other)

    def isdisjoint(self, other: _Each[K]) -> bool:
        return not any(key in self._dict for key in other)

    def __eq__(self, other: _Each[K]) -> bool:
        return isinstance(other, (set, _Keys)) and set(self) == set(other)


@final
class _Values[K, V](_View[K, V]):
    @place
    def _item(self, position: int) -> V:
        return _address(self._dict._entries[position][1])

    def __repr__(self) -> str:
        return self._prefix() + "_values([" + _listed(self) + "])"


@final
class _Items[K, V](_View[K, V]):
    @place
    def _item(self, position: int) -> tuple[K, V]:
        return _address(self._dict._entries[position])

    def __and__(self, other: _Each[tuple[K, V]]) -> set[tuple[K, V]]:
        return set(self).intersection(other)

    def __sub__(self, other: _Each[tuple[K, V]]) -> set[tuple[K, V]]:
        return set(self).difference(other)

    def __eq__(self, other: _Items[K, V]) -> bool:
        return dict(self) == dict(other)

    def __repr__(self) -> str:
        return self._prefix() + "_items([" + _listed(self) + "])"
