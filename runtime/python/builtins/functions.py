# What all function values descend from. Two of them are the same function if they were made
# from one `def` and one receiver.


class _function:
    # Empty for a lambda.
    __name__: str
    # Empty for a lambda or a nested function, each of which is only itself.
    _origin: str
    _receiver: int
    # For `int`, `str` and their like.
    _class: type
    _cache: _Cache | None
    # Those of a nested function that are not literals.
    _defaults: list[_Boxed] | None

    @final
    def _own_cache(self, method: str) -> _Cache:
        if self._cache is None:
            raise AttributeError(f"'function' object has no attribute '{method}'")
        return self._cache

    @final
    def cache_clear(self) -> None:
        cache = self._own_cache("cache_clear")
        cache._forget()
        cache._hits = cache._misses = 0

    @final
    def cache_info(self) -> _CacheInfo:
        cache, info = self._own_cache("cache_info"), _allocate(_CacheInfo)
        info.hits, info.misses, info.maxsize, info.currsize = cache._hits, cache._misses, cache._limit, cache._size()
        return info

    @final
    def _is_bound_method(self) -> bool:
        return self._receiver != 0

    @final
    def _name(self) -> str:
        return self.__name__ or "<lambda>"

    @final
    def _describe(self) -> str:
        return self._origin or f"<function {self._name()} at {id(self):#x}>"

    @final
    def _stand_for(self, other: _function) -> None:
        self.__name__, self._origin, self._receiver = other.__name__, other._describe(), other._receiver
        self._class, self._cache, self._defaults = other._class, other._cache, other._defaults

    @final
    def _is(self, other: _function) -> bool:
        return self._receiver == other._receiver and self._describe() == other._describe()


def _keep_default[T](function: _function, value: T) -> None:
    box = _allocate(_Box[T])
    box._value = value
    function._defaults = [box] if function._defaults is None else function._defaults + [box]


def _kept_default[T](function: _function, index: int, witness: T) -> T:
    kept = function._defaults
    if kept is not None and isinstance(box := kept[index], _Box[T]):
        return box._value
    _unreachable()


class _Cache:
    _limit: int | None
    _hits: int
    _misses: int

    def _forget(self) -> None: ...
    def _size(self) -> int: ...


@final
class _CacheInfo:
    hits: int
    misses: int
    maxsize: int | None
    currsize: int

    def __repr__(self) -> str:
        return f"CacheInfo(hits={self.hits}, misses={self.misses}, maxsize={self.maxsize}, currsize={self.currsize})"


# What `return NotImplemented` leads to.
def _decline(name: str, left: object, right: object) -> NoReturn:
    types = f"'{type(left).__name__}' and '{type(right).__name__}'"
    symbol = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "**": "** or pow()"}.get(name, name)
    if symbol in ("<", "<=", ">", ">="):
        raise TypeError(f"'{symbol}' not supported between instances of {types}")
    kind = type(left).__name__
    if symbol == "+" and kind in ("str", "list", "tuple"):
        raise TypeError(f'can only concatenate {kind} (not "{type(right).__name__}") to {kind}')
    raise TypeError(f"unsupported operand type(s) for {symbol}: {types}")
