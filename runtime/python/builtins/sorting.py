# A stable merge sort that uses only `<`. `keyed` is None for plain items, and True for pairs
# of which the first part is the key. Items are moved as bytes, so no reference is counted.


@inline
def _before[T](left: _Pointer[T], right: _Pointer[T], keyed) -> bool:
    if keyed is None:
        return left[0] < right[0]
    return left[0][0] < right[0][0]


@unchecked
def _insertion_sort[T](items: _Pointer[T], count: int, spare: _Pointer[T], keyed) -> None:
    for next in range(1, count):
        if _before(items + next, items + (next - 1), keyed):
            _move(items + next, spare, 1)
            position = next
            while True:
                _move(items + (position - 1), items + position, 1)
                position -= 1
                if position == 0 or not _before(spare, items + (position - 1), keyed):
                    break
            _move(spare, items + position, 1)


# `spare` has room for half of the items.
@unchecked
def _merge_sort[T](items: _Pointer[T], count: int, spare: _Pointer[T], keyed) -> None:
    if count <= 8:
        _insertion_sort(items, count, spare, keyed)
        return
    half = count >> 1
    _merge_sort(items, half, spare, keyed)
    _merge_sort(items + half, count - half, spare, keyed)
    if not _before(items + half, items + (half - 1), keyed):
        return
    _move(items, spare, half)
    left, right = 0, half
    while left < half and right < count:
        takes_right = _before(items + right, spare + left, keyed)
        # A branch lets the next key be fetched early; plain numbers do better without one.
        if _is_managed(items[0]):
            if takes_right:
                _move(items + right, items + (left + right - half), 1)
                right += 1
                continue
        _move(items + right if takes_right else spare + left, items + (left + right - half), 1)
        right += takes_right
        left += not takes_right
    _move(spare + left, items + (left + right - half), half - left)


def _sort[T](items: list[T], keyed, reverse: bool) -> None:
    count, first = len(items), items._items
    if count < 2:
        return
    work: list[T] = []
    if _is_scalar(first[0] if keyed is None else first[0][0]):
        work._start(count // 2)
        _sort_block(items, first, work._items, keyed, reverse)
        return
    # Objects are sorted in spare room, and a copy keeps them alive, so a comparison that raises
    # or changes the list does no harm.
    kept = items[:]
    work._start(count + count // 2)
    _sort_block(kept, work._items, work._items + count, keyed, reverse)
    items._items, kept._items = kept._items, items._items
    items._count, kept._count = kept._count, items._count
    items._capacity, kept._capacity = kept._capacity, items._capacity


# Only then is the result the same whichever pairs are compared.
def _has_total_order[T](items: _Pointer[T], count: int, keyed) -> bool:
    if not _is_scalar(items[0] if keyed is None else items[0][0]):
        return False
    for index in range(count):
        if _has_nan(items[index]):
            return False
    return True


# Sorts a list by way of `block`, which may be its own.
def _sort_block[T](items: list[T], block: _Pointer[T], spare: _Pointer[T], keyed, reverse: bool) -> None:
    if reverse:
        items.reverse()
    _move(items._items, block, len(items))
    if _has_total_order(block, len(items), keyed):
        _merge_sort(block, len(items), spare, keyed)
    else:
        _sort_runs(block, len(items), spare, keyed)
    _move(block, items._items, len(items))
    if reverse:
        items.reverse()


# A str is first compared by a number, which saves fetching most of them.
@inline
def _ranked(key: str, position: int) -> tuple[tuple[int, str], int]:
    return ((native.RankOfText(key), key), position)


def sorted[T](items: _Each[T], *, key: None = None, reverse: bool = False) -> list[T]:
    result: list[T] = list(items)
    result.sort(reverse=reverse)
    return result


def sorted[T, K](items: _Each[T], *, key: Callable[[T], K], reverse: bool = False) -> list[T]:
    result: list[T] = list(items)
    result.sort(key=key, reverse=reverse)
    return result


def sorted[T, K](items: _Each[T], *, key: Callable[[T], K] | None, reverse: bool = False) -> list[T]:
    return sorted(items, reverse=reverse) if key is None else sorted(items, key=key, reverse=reverse)
