from typing import Callable

from pascal.callbacks import Adder, Announce, IsSet, Listen, Twice, Widths


def square(n: int) -> int:
    return n * n


def apply(f: Callable[[int], int], n: int) -> int:
    return f(n)


class Log:
    def __init__(self, name: str) -> None:
        self.name = name

    def hear(self, text: str, share: float) -> None:
        print(self.name, "hears", text, share)

    def __del__(self) -> None:
        print(self.name, "ends")


def subscribe() -> None:
    Listen(Log("log").hear)


def main() -> None:
    step = 10
    print(Twice(square, 3), Twice(lambda n: n + step, 1), IsSet(None), IsSet(square))
    add = Adder(5)
    print(add(1), Twice(add, 0), apply(add, 2), add is None)
    print(list(map(add, [1, 2])), sorted([3, 1, 2], key=Adder(-1)))
    subscribe()
    Announce()
    Listen(None)
    print(Widths("é😀"), len(Widths("é")))
    try:
        Twice(square, 50_000)
    except OverflowError:
        print("too large for an Integer")


main()
