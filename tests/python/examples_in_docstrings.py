"""
>>> half(3)
1.5
>>> [half(n) for n in range(20)]  # doctest: +ELLIPSIS
[0.0, 0.5, ..., 9.5]
"""


def half(number: int) -> float:
    """
    >>> x = 8
    >>> half(x)
    4.0
    >>> half("a")
    Traceback (most recent call last):
        ...
    TypeError: unsupported operand type(s) for /: 'str' and 'int'
    >>> for _ in range(2):
    ...     print("a\\n")
    a
    <BLANKLINE>
    a
    <BLANKLINE>
    """
    return number / 2


class Empty:
    def method(self) -> None:
        pass


if __name__ == "__main__":
    import doctest

    print(doctest.testmod(verbose=True))
