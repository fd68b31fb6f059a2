# A memoised nested function goes, with its cache, when the last reference to it does.
# CPython prints the same once it has collected its cycles.
from functools import cache, lru_cache
from typing import Callable


class Witness:
    alive = 0

    def __init__(self) -> None:
        Witness.alive += 1
        self.one = 1

    def __del__(self) -> None:
        Witness.alive -= 1


def solve(n: int) -> int:
    witness = Witness()

    @cache
    def go(i: int) -> int:
        return witness.one if i < 2 else go(i - 1) + go(i - 2)

    return go(n)


def solver() -> Callable[[int], int]:
    witness = Witness()

    @lru_cache(maxsize=None)
    def best(i: int) -> int:
        return witness.one if i < 2 else sum(map(lambda step: best(i - step), [1, 2]))

    return best


print(solve(60), Witness.alive)
kept = [solver(), solver()]
print(kept[0](50), kept[1](10), Witness.alive)
kept.clear()
print(Witness.alive)
