# Functions of functions. `wraps` and `partial` take any arguments, so their types are inferred.
from _functools import cache, cmp_to_key, lru_cache, reduce, wraps


def partial(function, /, *given, **named):
    def call(*args, **kwargs):
        return function(*given, *args, **named, **kwargs)

    return call
