# What all function values descend from. Two of them are the same function if they were made
# from one `def` and one receiver.


class _function:
    # Empty for a lambda.
    __name__: str
    # Empty for a lambda or a nested function, each of which is only itself.
    _origin: str
    _receiver: int

    @final
    def _name(self) -> str:
        return self.__name__ or "<lambda>"

    @final
    def _describe(self) -> str:
        return self._origin or f"<function {self._name()} at {id(self):#x}>"

    @final
    def _stand_for(self, other: _function) -> None:
        self.__name__, self._origin, self._receiver = other.__name__, other._describe(), other._receiver

    @final
    def _is(self, other: _function) -> bool:
        return self._receiver == other._receiver and self._describe() == other._describe()


# The items of `*items` in a call.
def _spread[T](items: _Each[T], count: int) -> list[T]:
    given = _as_list(items)
    if len(given) != count:
        raise TypeError(f"`*` gives {len(given)} arguments, and the function takes {count}")
    return given


# What `return NotImplemented` leads to.
def _decline(name: str, left: object, right: object) -> NoReturn:
    types = f"'{type(left).__name__}' and '{type(right).__name__}'"
    orderings = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
    if name in orderings:
        raise TypeError(f"'{orderings[name]}' not supported between instances of {types}")
    raise TypeError(f"unsupported operand type(s) for {name}: {types}")
