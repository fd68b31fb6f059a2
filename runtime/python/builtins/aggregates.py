# The builtins that reduce an iterable to one value.


def any(items) -> bool:
    for item in items:
        if item:
            return True
    return False


def all(items) -> bool:
    for item in items:
        if not item:
            return False
    return True


def _contains(items, wanted) -> bool:
    if isinstance(items, Iterable):
        if (answer := items._holds(wanted)) is not None:
            return answer
    for item in items:
        if _same(item, wanted):
            return True
    return False


def _no_items(function: str) -> NoReturn:
    if function == "sum":
        raise TypeError("the sum of no objects would be the int 0: give sum() a start")
    raise ValueError(function + "() arg is an empty sequence")


def _total[T](items, start: T) -> T:
    total: T = start
    for item in items:
        total = total + item
    return total


def sum(items: _Each[int], start: int = 0) -> int:
    return _total(items, start)


# The sum of no floats is the int 0.
def sum(items: _Each[float]) -> float:
    return _total(items, _no_number())


def sum(items: _Each[bool], start: int = 0) -> int:
    return _total(items, start)


def sum[T](items: _Each[T]) -> T:
    rest = iter(items)
    if not rest._advance():
        _no_items("sum")
    return _total(rest, 0 + rest._current)


def sum[T](items: _Each[T], start: T) -> T:
    return _total(items, start)


def sum[T](items, start: T) -> T:
    return _total(items, start)


# The first item that no other one beats, or None. `key` is None, or a function.
def _best[T](items: _Each[T], key, wants_least: bool) -> tuple[T] | None:
    is_empty = True
    for item in items:
        score = item if key is None else key(item)
        if is_empty:
            best, best_score, is_empty = item, score, False
        elif score < best_score if wants_least else score > best_score:
            best, best_score = item, score
    return None if is_empty else (best,)


def _required[T](found: tuple[T] | None, name: str) -> T:
    if found is None:
        _no_items(name)
    return found[0]


def _min[T](items: _Each[T]) -> T:
    return _required(_best(items, None, True), "min")


def _min[T, K](items: _Each[T], *, key: Callable[[T], K]) -> T:
    return _required(_best(items, key, True), "min")


def _min[T](items: _Each[T], *, default: T) -> T:
    found = _best(items, None, True)
    return default if found is None else found[0]


def _min[T, K](items: _Each[T], *, key: Callable[[T], K], default: T) -> T:
    found = _best(items, key, True)
    return default if found is None else found[0]


def _max[T](items: _Each[T]) -> T:
    return _required(_best(items, None, False), "max")


def _max[T, K](items: _Each[T], *, key: Callable[[T], K]) -> T:
    return _required(_best(items, key, False), "max")


def _max[T](items: _Each[T], *, default: T) -> T:
    found = _best(items, None, False)
    return default if found is None else found[0]


def _max[T, K](items: _Each[T], *, key: Callable[[T], K], default: T) -> T:
    found = _best(items, key, False)
    return default if found is None else found[0]
