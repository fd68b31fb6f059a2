# Binary search in a sorted sequence.


# `key` is None, or a function.
def _search(items, wanted, low: int, limit: int | None, key, passes_equals: bool) -> int:
    if low < 0:
        raise ValueError("lo must be non-negative")
    high = len(items) if limit is None else limit
    while low < high:
        middle = (low + high) // 2
        found = items[middle] if key is None else key(items[middle])
        if not wanted < found if passes_equals else found < wanted:
            low = middle + 1
        else:
            high = middle
    return low


def bisect_left(a, x, lo: int = 0, hi: int | None = None) -> int:
    return _search(a, x, lo, hi, None, False)


def bisect_left[T, K](a: _Each[T], x, lo: int = 0, hi: int | None = None, *, key: Callable[[T], K]) -> int:
    return _search(a, x, lo, hi, key, False)


def insort_left[T](a: list[T], x: T) -> None:
    a.insert(bisect_left(a, x), x)


def insort_left[T, K](a: list[T], x: T, *, key: Callable[[T], K]) -> None:
    a.insert(bisect_left(a, key(x), key=key), x)


def bisect_right(a, x, lo: int = 0, hi: int | None = None) -> int:
    return _search(a, x, lo, hi, None, True)


def bisect_right[T, K](a: _Each[T], x, lo: int = 0, hi: int | None = None, *, key: Callable[[T], K]) -> int:
    return _search(a, x, lo, hi, key, True)


def insort_right[T](a: list[T], x: T) -> None:
    a.insert(bisect_right(a, x), x)


def insort_right[T, K](a: list[T], x: T, *, key: Callable[[T], K]) -> None:
    a.insert(bisect_right(a, key(x), key=key), x)


def bisect(a, x, lo: int = 0, hi: int | None = None) -> int:
    return bisect_right(a, x, lo, hi)


def insort[T](a: list[T], x: T) -> None:
    insort_right(a, x)


def insort[T, K](a: list[T], x: T, *, key: Callable[[T], K]) -> None:
    insort_right(a, x, key=key)
