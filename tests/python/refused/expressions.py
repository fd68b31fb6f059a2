# Expressions outside the subset.
from typing import Callable, Iterator


def dynamic(text: str, numbers: list[int], function: Callable[[int], int]) -> None:
    eval(text)  # error: `eval` is unsupported
    exec(text)  # error: `exec` is unsupported
    getattr(text, "upper")  # error: `getattr` is unsupported
    globals()  # error: `globals` is unsupported
    print(b"bytes")  # error: `bytes` is unsupported
    print(2j)  # error: `complex` is unsupported
    print(...)  # error: `...` as a value is unsupported
    print(99999999999999999999)  # error: an int of more than 64 bits is unsupported
    print(text % 3)  # error: a format that is not a constant is unsupported
    print(text is text)  # error: `is` on numbers, strings and tuples is unsupported
    print(**{"sep": ""})  # error: `**` in a call is unsupported
    function(n=1)  # error: a keyword for a `Callable` is unsupported
    print(numbers[1:2, 3])  # error: a slice here is unsupported
    print(open(text, "rb"))  # error: this mode is unsupported
    unused = lambda x: x  # error: the types of this lambda's parameters are not known
    print(lambda *rest: 1)  # error: a lambda with `*` parameters is unsupported


def talk() -> Iterator[int]:
    answer = yield 1  # error: this generator is not declared to be sent values
    print((yield 2))  # error: `yield` inside an expression is unsupported
    try:  # error: `except*` is unsupported
        pass
    except* ValueError:
        pass
    return 3  # error: this generator is not declared to return a value
