# Classes and functions outside the subset.


class Left:
    def size(self) -> int:
        return 1


class Right:
    for _ in range(2):  # error: this statement in a class body is unsupported
        pass


class Both(Left, Right):  # error: multiple inheritance is unsupported
    pass


class Numbers(list[int]):  # error: inheriting from `list` is unsupported
    pass


class Made(metaclass=Left):  # error: a metaclass or class keyword is unsupported
    pass



async def later() -> None:  # error: `async` is unsupported
    pass


def outer(left: Left) -> None:
    del left.size  # error: deleting an attribute is unsupported
    raise  # error: a bare `raise` outside `except` is unsupported
