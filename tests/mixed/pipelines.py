from typing import Callable, Optional


def total(f: Callable[[int], int], count: int) -> int:
    return sum(f(n) for n in range(count))


def prefixer(prefix: str) -> Callable[[str], str]:
    return lambda text: prefix + text


def is_given(f: Optional[Callable[[int], int]]) -> bool:
    return f is not None


def cube(n: int) -> int:
    return n**3
