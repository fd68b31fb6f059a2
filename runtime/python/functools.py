# Functions of functions. `P` stands for all the parameters of one, as a tuple.


def reduce[T](function: Callable[[T, T], T], items: _Each[T]) -> T:
    rest = iter(items)
    if not rest._advance():
        raise TypeError("reduce() of empty iterable with no initial value")
    return reduce(function, rest, rest._current)


def reduce[T, R](function: Callable[[R, T], R], items: _Each[T], initial: R) -> R:
    for item in items:
        initial = function(initial, item)
    return initial


@final
class CacheInfo:
    hits: int
    misses: int
    maxsize: int | None
    currsize: int

    def __repr__(self) -> str:
        return f"CacheInfo(hits={self.hits}, misses={self.misses}, maxsize={self.maxsize}, currsize={self.currsize})"


# The results are in order of last use, if their number is limited.
@final
class _Cached[P, R]:
    __name__: str
    _function: Callable[P, R]
    _results: dict[P, R]
    _limit: int | None
    _hits: int
    _misses: int

    def __call__(self, *arguments: *P) -> R:
        results = self._results
        position = results._find(arguments, results._tag(arguments))
        if position >= 0:
            self._hits += 1
            if self._limit is None:
                return results._entries[position][1]
            result = results.pop(arguments)
        else:
            self._misses += 1
            result = self._function(*arguments)
        results[arguments] = result
        if self._limit is not None and len(results) > self._limit:
            del results[next(iter(results))]
        return result

    def cache_clear(self) -> None:
        self._results.clear()
        self._hits = self._misses = 0

    def cache_info(self) -> CacheInfo:
        info = _allocate(CacheInfo)
        info.hits, info.misses = self._hits, self._misses
        info.maxsize, info.currsize = self._limit, len(self._results)
        return info


@final
class _Caching:
    _limit: int | None

    def __call__[P, R](self, function: Callable[P, R]) -> _Cached[P, R]:
        cached = _allocate(_Cached[P, R])
        cached.__name__, cached._function = function.__name__, function
        cached._results, cached._limit = {}, self._limit
        return cached


def lru_cache(maxsize: int | None = 128) -> _Caching:
    caching = _allocate(_Caching)
    caching._limit = None if maxsize is None else max(maxsize, 0)
    return caching


def lru_cache[P, R](function: Callable[P, R]) -> _Cached[P, R]:
    return lru_cache()(function)


def cache[P, R](function: Callable[P, R]) -> _Cached[P, R]:
    return lru_cache(None)(function)


@final
class _Renaming:
    _name: str

    def __call__[P, R](self, wrapper: Callable[P, R]) -> Callable[P, R]:
        _as_object(wrapper).__name__ = self._name
        return wrapper


def wraps(wrapped) -> _Renaming:
    renaming = _allocate(_Renaming)
    renaming._name = wrapped.__name__
    return renaming


def partial[A, R](function: Callable[[A], R], a: A) -> Callable[[], R]:
    return lambda: function(a)


def partial[A, B, R](function: Callable[[A, B], R], a: A) -> Callable[[B], R]:
    return lambda b: function(a, b)


def partial[A, B, C, R](function: Callable[[A, B, C], R], a: A) -> Callable[[B, C], R]:
    return lambda b, c: function(a, b, c)


def partial[A, B, R](function: Callable[[A, B], R], a: A, b: B) -> Callable[[], R]:
    return lambda: function(a, b)


def partial[A, B, C, R](function: Callable[[A, B, C], R], a: A, b: B) -> Callable[[C], R]:
    return lambda c: function(a, b, c)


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
