# What lets any value be an `object`, and the start and end of a program.


class _Boxed:
    def _type(self) -> type: ...
    # For a container, one of the same kind that holds its items as `object`s.
    def _general(self) -> object: ...
    def _family(self) -> str: ...
    # Zero for a value that has none.
    def _identity(self) -> int: ...
    # Of a box that holds the same type.
    def _equals(self, other: object) -> bool: ...
    def __repr__(self) -> str: ...
    def __str__(self) -> str: ...
    def __bool__(self) -> bool: ...
    def __eq__(self, other: object) -> bool: ...
    def __hash__(self) -> int: ...


class _Box[T](_Boxed):
    _value: T

    def _type(self) -> type:
        return _kind(float) if isinstance(self._value, float) else type(self._value)

    def __repr__(self) -> str:
        return repr(self._value)

    def __str__(self) -> str:
        return str(self._value)

    def __bool__(self) -> bool:
        return bool(self._value)

    def __eq__(self, other: object) -> bool:
        if isinstance(self._value, (int, float)):
            if isinstance(other, int):
                return self._value == other
            return isinstance(other, float) and self._value == other
        if isinstance(other, Self):
            return self._equals(other)
        if isinstance(other, _Boxed):
            mine, theirs = self._general(), other._general()
            return isinstance(mine, _Boxed) and mine._equals(theirs)
        # A NamedTuple knows how to compare itself with a tuple.
        return isinstance(self._value, tuple) and other is not None and other == self._value

    def _equals(self, other: object) -> bool:
        return isinstance(other, Self) and self._value == other._value

    def _family(self) -> str:
        return _family(self._value)

    def _identity(self) -> int:
        return id(self._value) if isinstance(self._value, (list, dict, set)) else 0

    def _general(self) -> object:
        value = self._value
        if isinstance(value, dict):
            entries: dict[object, object] = {key: item for key, item in value.items()}
            entries._take_after(value)
            return entries
        if isinstance(value, tuple):
            parts: tuple[object, ...] = value
            return parts
        if not isinstance(value, (list, set)):
            return None
        items: list[object] = [item for item in value]
        return items if isinstance(value, list) else set(items)

    def __hash__(self) -> int:
        return _hash_if_able(self._value)


# A bool is an int.
class _Truth(_Box[int]):
    def _type(self) -> type:
        return _kind(bool)

    def __repr__(self) -> str:
        return repr(self._value != 0)

    def __str__(self) -> str:
        return repr(self._value != 0)


def _box[T](value: T) -> _Boxed:
    if isinstance(value, bool):
        truth = _allocate(_Truth)
        truth._value = int(value)
        return truth
    if _holds_int(value):
        return _box(int(value))
    box = _allocate(_Box[T])
    box._value = value
    return box


def _number_in(value: object) -> float:
    if isinstance(value, int):
        return value
    return value if isinstance(value, float) else 0.0


class _Plain: ...
class _NoneType: ...
class _type: ...


def _new_object() -> object:
    return _allocate(_Plain)


def _type_of(value: object) -> type:
    if value is None:
        return _NoneType
    if isinstance(value, _Boxed):
        return value._type()
    return object if isinstance(value, _Plain) else _class_of(value)


def _main(program: Callable[[], None]) -> None:
    native.StartProgram()
    try:
        program()
    except SystemExit as request:
        code = request.code
        if isinstance(code, int):
            native.SetExitCode(code)
        elif code is not None:
            native.ReportFailure(str(code))
    except BaseException as error:
        text = str(error)
        native.ReportFailure(type(error).__name__ + (": " + text if text else ""))


def _has_base(kind: type, bases) -> bool:
    for base in bases:
        if issubclass(kind, base):
            return True
    return False
