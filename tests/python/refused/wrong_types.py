# Programs whose types do not hold together.


class Node:
    def __init__(self) -> None:
        self.next: Node | None = None
        self.size = 0


def forgetful(flag: bool) -> int:
    if flag:
        return 1


def mistakes(node: Node, count: int) -> None:
    print("a" + count)  # error: `+` is not defined for `str` and `int`
    print(node < node)  # error: `<` is not defined for `Node` and `Node`
    print({[1]: 2})  # error: `list[int]` is not hashable
    print(cuont)  # error: name `cuont` is not defined
    forgetful()  # error: needs an argument for `flag`
    forgetful(True, flag=False)  # error: is given `flag` twice
    first, second = 1, 2, 3  # error: 3 values cannot be unpacked into 2 targets
    for _ in count:  # error: `int` is not iterable
        pass
    raise node  # error: `Node` is not an exception
