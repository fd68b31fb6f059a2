# Expressions outside the subset.
from typing import Iterator


def dynamic(text: str, numbers: list[int]) -> None:
    eval(text)  # error: `eval` is unsupported
    exec(text)  # error: `exec` is unsupported
    globals()  # error: `globals` is unsupported
    print(2j)  # error: `complex` is unsupported
    print(...)  # error: `...` as a value is unsupported
    print(text is text)  # error: `is` on numbers, strings and tuples is unsupported
    sorted(numbers, **{"reverse": True})  # error: `sorted` takes no `**`
    print(numbers[1:2, 3])  # error: a slice here is unsupported
    print(open(text, "r+"))  # error: this mode is unsupported


def talk() -> Iterator[int]:
    print((yield 2))  # error: `yield` inside an expression is unsupported
    try:  # error: `except*` is unsupported
        pass
    except* ValueError:
        pass
