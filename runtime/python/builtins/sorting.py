# A stable merge sort that uses only `<`. `keyed` is None for plain items, and True for pairs
# of which the first part is the key.


@inline
def _before[T](left: T, right: T, keyed) -> bool:
    if keyed is None:
        return left < right
    return left[0] < right[0]


@unchecked
def _insertion_sort[T](items: _Pointer[T], count: int, keyed) -> None:
    for next in range(1, count):
        if _before(items[next], items[next - 1], keyed):
            item = items[next]
            position = next
            while True:
                items[position] = items[position - 1]
                position -= 1
                if position == 0 or not _before(item, items[position - 1], keyed):
                    break
            items[position] = item


# `spare` has room for half of the items.
@unchecked
def _merge_sort[T](items: _Pointer[T], count: int, spare: _Pointer[T], keyed) -> None:
    if count <= 12:
        _insertion_sort(items, count, keyed)
        return
    half = count >> 1
    _merge_sort(items, half, spare, keyed)
    _merge_sort(items + half, count - half, spare, keyed)
    if not _before(items[half], items[half - 1], keyed):
        return
    for position in range(half):
        spare[position] = items[position]
    left, right = 0, half
    while left < half:
        if right < count and _before(items[right], spare[left], keyed):
            items[left + right - half] = items[right]
            right += 1
        else:
            items[left + right - half] = spare[left]
            left += 1


# Sorts a copy, so that a comparison that raises or changes the list loses nothing.
def _sort[T](items: list[T], keyed, reverse: bool) -> None:
    work = items[::-1] if reverse else items[:]
    spare = work[: len(work) // 2]
    _merge_sort(work._items, len(work), spare._items, keyed)
    if reverse:
        work.reverse()
    items._items, work._items = work._items, items._items
    items._count, work._count = work._count, items._count
    items._capacity, work._capacity = work._capacity, items._capacity


def sorted[T](items: _Each[T], *, key: None = None, reverse: bool = False) -> list[T]:
    result: list[T] = list(items)
    result.sort(reverse=reverse)
    return result


def sorted[T, K](items: _Each[T], *, key: Callable[[T], K], reverse: bool = False) -> list[T]:
    result: list[T] = list(items)
    result.sort(key=key, reverse=reverse)
    return result
