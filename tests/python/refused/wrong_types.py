# Programs whose types do not hold together.


class Node:
    def __init__(self) -> None:
        self.next: Node | None = None
        self.size = 0


def forgetful(flag: bool) -> int:  # error: can reach its end without returning a value
    if flag:
        return 1


def mistakes(node: Node, anything: object, ratio: float) -> None:
    count = 1
    count = "one"  # error: `count` keeps one type
    node.size = "large"  # error: `size` keeps one type
    node.colour = 1  # error: has no attribute `colour`
    print(node.next.size)  # error: `Node | None` has no attribute `size`
    print(anything + 1)  # error: `+` is not defined for `object` and `int`
    print("a" + count)  # error: `+` is not defined for `str` and `int`
    print(node < node)  # error: `<` is not defined for `Node` and `Node`
    print([1, 2][ratio])  # error: expected `int`, found `float`
    print({[1]: 2})  # error: `list[int]` is not hashable
    print(cuont)  # error: name `cuont` is not defined
    forgetful()  # error: needs an argument for `flag`
    forgetful(True, flag=False)  # error: is given `flag` twice
    first, second = 1, 2, 3  # error: 3 values cannot be unpacked into 2 targets
    for _ in count:  # error: `int` is not iterable
        pass
    raise node  # error: `Node` is not an exception


class Vague:
    def __len__(self) -> object:
        return 1


print(bool(Vague()))  # error: expected `int`, found `object`
