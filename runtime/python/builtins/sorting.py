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
        _move(items + right if takes_right else spare + left, items + (left + right - half), 1)
        right += takes_right
        left += not takes_right
    _move(spare + left, items + (left + right - half), half - left)


# The items are sorted in the spare room of another list, and a third keeps them alive, so a
# comparison that raises or changes the list does no harm.
def _sort[T](items: list[T], keyed, reverse: bool) -> None:
    kept, count = items[:], len(items)
    if reverse:
        kept.reverse()
    work: list[T] = []
    work._reserve(count + count // 2)
    _move(kept._items, work._items, count)
    _merge_sort(work._items, count, work._items + count, keyed)
    _move(work._items, kept._items, count)
    if reverse:
        kept.reverse()
    items._items, kept._items = kept._items, items._items
    items._count, kept._count = kept._count, items._count
    items._capacity, kept._capacity = kept._capacity, items._capacity


def sorted[T](items: _Each[T], *, key: None = None, reverse: bool = False) -> list[T]:
    result: list[T] = list(items)
    result.sort(reverse=reverse)
    return result


def sorted[T, K](items: _Each[T], *, key: Callable[[T], K], reverse: bool = False) -> list[T]:
    result: list[T] = list(items)
    result.sort(key=key, reverse=reverse)
    return result
