# defaultdict, Counter and OrderedDict are dicts of another `_kind`, so that they keep their
# behaviour wherever a dict is declared. These functions are the parts in which they differ.


def _dict_of_kind[K, V](kind: str, entries: dict[K, V]) -> dict[K, V]:
    entries._kind = kind
    return entries


# What `type` gives for each.
class _defaultdict(dict[_Unknown, _Unknown]): ...
class _Counter(dict[_Unknown, _Unknown]): ...
class _OrderedDict(dict[_Unknown, _Unknown]): ...


def _mapping_type(kind: str) -> type:
    if kind == "defaultdict":
        return _kind(_defaultdict)
    if kind == "Counter":
        return _kind(_Counter)
    return _kind(_OrderedDict) if kind else _kind(dict)


def _require_kind(entries, kind: str, method: str) -> None:
    if entries._kind != kind:
        raise AttributeError(f"'{entries._kind or 'dict'}' object has no attribute '{method}'")


def _missing[K, V](entries: dict[K, V], key: K) -> _Pointer[V]:
    factory = entries._factory
    if factory is not None:
        entries[key] = factory()
        return _address(entries[key])
    if entries._kind != "Counter":
        _key_error(key)
    return _address(entries._nothing)


def _mapping_repr[K, V](entries: dict[K, V]) -> str:
    if entries._kind == "defaultdict":
        return f"defaultdict({entries._factory!r}, {entries._braced()})"
    if not entries:
        return entries._kind + "()"
    if _is_scalar(entries._nothing) and isinstance(entries._nothing, (int, float)):
        if entries._kind == "Counter":
            return f"Counter({dict(entries.most_common())!r})"
    if entries._kind == "Counter":
        return f"Counter({entries._braced()})"
    return _shown_once(entries, "...", lambda: f"OrderedDict({list(entries.items())!r})")


def _tally[K, V](counts: dict[K, V], items, step: int) -> None:
    if isinstance(items, dict):
        for key, count in items.items():
            counts[key] += count * step
    else:
        for key in items:
            counts[key] += step


# A Counter of those keys of either for which `combine` gives more than nothing.
def _combined[K, V](left: dict[K, V], right: dict[K, V], combine: Callable[[V, V], V]) -> dict[K, V]:
    if left._kind != "Counter" or right._kind != "Counter":
        raise TypeError("unsupported operand type(s): this operator needs two Counters")
    counts = {key: combine(left[key], right[key]) for key in [*left, *right]}
    return _dict_of_kind("Counter", {key: count for key, count in counts.items() if count > 0})


# The same in place, for the keys of `chosen`.
def _revised[K, V](
    counts: dict[K, V], other: dict[K, V], chosen: dict[K, V], combine: Callable[[V, V], V]
) -> dict[K, V]:
    if counts._kind != "Counter":
        raise TypeError("unsupported operand type(s): this operator needs a Counter")
    for key in list(chosen):
        counts[key] = combine(counts[key], other[key])
    for key in [key for key, count in counts.items() if count <= 0]:
        del counts[key]
    return counts


def _counts_match(counts, others) -> bool:
    return all([count == others[key] for key, count in counts.items()])
