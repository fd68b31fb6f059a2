# The typed part of functools. `P` stands for all the parameters of one, as a tuple.


def reduce[T](function: Callable[[T, T], T], items: _Each[T]) -> T:
    rest = iter(items)
    if not rest._advance():
        raise TypeError("reduce() of empty iterable with no initial value")
    return reduce(function, rest, rest._current)


def reduce[T, R](function: Callable[[R, T], R], items: _Each[T], initial: R) -> R:
    for item in items:
        initial = function(initial, item)
    return initial


# CPython keeps the results for 1 and for 1.0 apart, if that is the only argument.
@inline
def _is_lone_int[A](arguments: tuple[A]) -> bool:
    return type(arguments[0]) is _kind(int)


@inline
def _is_lone_int(arguments) -> bool:
    return False


# The results are in order of last use, if their number is limited.
class _Cached[P, R](_Cache):
    _function: Callable[P, R]
    _results: dict[tuple[P, bool], R]

    @final
    def __call__(self, *arguments: *P) -> R:
        results, key = self._results, (arguments, _is_lone_int(arguments))
        position = results._find(key, results._tag(key))
        if position >= 0:
            self._hits += 1
            if self._limit is None:
                return results._entries[position][1]
            result = results.pop(key)
        else:
            self._misses += 1
            result = self._function(*arguments)
        results[key] = result
        if self._limit is not None and len(results) > self._limit:
            del results[next(iter(results))]
        return result

    def _forget(self) -> None:
        self._results.clear()

    def _size(self) -> int:
        return len(self._results)


def _cache_of[P, R](function: Callable[P, R]) -> _Cached[P, R]:
    cached = _allocate(_Cached[P, R])
    cached._function, cached._results = function, {}
    return cached


@final
class _Caching:
    _limit: int | None

    def __call__[F](self, function: F) -> F:
        cached = _cache_of(_as_callable(function))
        cached._limit = self._limit
        result = _in_place_of(function, cached)
        _as_object(result).__name__, _as_object(result)._cache = function.__name__, cached
        _as_object(result)._defaults = _as_object(function)._defaults
        return result


def lru_cache(maxsize: int | None = 128) -> _Caching:
    caching = _allocate(_Caching)
    caching._limit = None if maxsize is None else max(maxsize, 0)
    return caching


def lru_cache[F](function: F) -> F:
    return lru_cache()(function)


def cache[F](function: F) -> F:
    return lru_cache(None)(function)


@final
class _Renaming:
    _name: str

    def __call__[F](self, wrapper: F) -> F:
        _as_object(wrapper).__name__ = self._name
        return wrapper


def wraps(wrapped) -> _Renaming:
    renaming = _allocate(_Renaming)
    renaming._name = wrapped.__name__
    return renaming


@final
class _Compared[T, R]:
    _item: T
    _compare: Callable[[T, T], R]

    def __init__(self, item: T, compare: Callable[[T, T], R]) -> None:
        self._item, self._compare = item, compare

    def __lt__(self, other: _Compared[T, R]) -> bool:
        return self._compare(self._item, other._item) < 0


def cmp_to_key[T, R](compare: Callable[[T, T], R]) -> Callable[[T], _Compared[T, R]]:
    return lambda item: _Compared(item, compare)
