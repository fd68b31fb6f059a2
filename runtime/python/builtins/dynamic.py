# Values whose type is known only at run time. A `witness` parameter only names a type.


def _refuse(message: str, value: object) -> NoReturn:
    raise TypeError(message.replace("{}", type(value).__name__))


def _wrong_type(value: object, wanted: str) -> NoReturn:
    _refuse(f"expected {wanted}, not {{}}", value)


@inline
def _as_index(value) -> int:
    if isinstance(value, int):
        return value + 0
    if isinstance(value, float):
        if _holds_int(value):
            return int(value)
    _refuse("'{}' object cannot be interpreted as an integer", value)


def _as_real(value) -> float:
    if isinstance(value, int):
        return value + 0
    if isinstance(value, float):
        return value
    if hasattr(value, "__float__"):
        return value.__float__()
    _refuse("must be real number, not {}", value)


def _each_as[T](items, witness: T) -> Iterator[T]:
    for item in items:
        yield _demand(item, witness)


def _objects_in(items) -> Iterator[object]:
    for item in items:
        yield item


# Which of the builtin containers a value is, whatever its items are.
def _family(value) -> str:
    if isinstance(value, list):
        return "list"
    if isinstance(value, dict):
        return "dict"
    if isinstance(value, set):
        return "set"
    return "tuple" if isinstance(value, tuple) else ""


def _is_boxed_like(value: object, witness) -> bool:
    return isinstance(value, _Boxed) and value._family() == _family(witness)


def _unboxed[C](value: object, witness: C, may_copy: bool) -> C:
    if isinstance(value, _Boxed) and may_copy and not isinstance(value, _Box[C]):
        return _unboxed(value._general(), witness, False)
    if isinstance(value, _Box[C]):
        return value._value
    _refuse("this {} cannot be changed where its type is not known: annotate the variable that holds it", value)


def _finds_attribute(read: Callable[[], None]) -> bool:
    try:
        read()
    except AttributeError:
        return False
    return True


def _is_same_object(left: object, right: object) -> bool:
    if isinstance(left, _Boxed) and isinstance(right, _Boxed):
        if left._identity() != 0:
            return left._identity() == right._identity()
        return left._type() is right._type() and left == right
    return left is right


def _is_subclass(kind: type, base: type) -> bool:
    return native.IsSubclass(kind, base) or base is object or kind is _kind(bool) and base is _kind(int)


def _any_add(left, right) -> object:
    return _by_kinds("add", left, right)


def _any_sub(left, right) -> object:
    return _by_kinds("sub", left, right)


def _any_mul(left, right) -> object:
    return _by_kinds("mul", left, right)


def _any_truediv(left, right) -> object:
    return _by_kinds("truediv", left, right)


def _any_floordiv(left, right) -> object:
    return _by_kinds("floordiv", left, right)


def _any_mod(left, right) -> object:
    return _by_kinds("mod", left, right)


def _any_lshift(left, right) -> object:
    return _by_kinds("lshift", left, right)


def _any_rshift(left, right) -> object:
    return _by_kinds("rshift", left, right)


def _any_and(left, right) -> object:
    return _by_kinds("and", left, right)


def _any_or(left, right) -> object:
    return _by_kinds("or", left, right)


def _any_xor(left, right) -> object:
    return _by_kinds("xor", left, right)


def _any_matmul(left, right) -> object:
    return _by_kinds("matmul", left, right)


def _any_pow(left, right) -> object:
    if isinstance(left, int):
        if isinstance(right, int):
            if right < 0:
                return float(left) ** right
    return _by_kinds("pow", left, right)


def _any_lt(left, right) -> bool:
    return _by_kinds("lt", left, right)


def _any_le(left, right) -> bool:
    return _by_kinds("le", left, right)


def _any_gt(left, right) -> bool:
    return _by_kinds("gt", left, right)


def _any_ge(left, right) -> bool:
    return _by_kinds("ge", left, right)
