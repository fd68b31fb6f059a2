# Copies of the builtin containers. An instance of a class needs `__copy__` or `__deepcopy__`.


def copy[T](value: T) -> T:
    if isinstance(value, (list, dict, set)):
        return value.copy()
    if isinstance(value, (int, float, str, tuple)):
        return value
    return value.__copy__()


# `memo` has the copies made so far, by the identity of their originals.
def _copied[T](value: T, memo: dict[int, object]) -> T:
    if isinstance(value, (int, float, str)):
        return value
    if isinstance(value, (tuple, set)):
        # What can be hashed cannot change.
        hash(value if isinstance(value, tuple) else frozenset(value))
        return copy(value)
    if not isinstance(value, (list, dict)):
        return value if value is None else value.__deepcopy__(memo)
    known = memo.get(id(value))
    if isinstance(known, T):
        return known
    result = value.copy()
    memo[id(value)] = result
    for key in range(len(value)) if isinstance(value, list) else value:
        result[key] = _copied(value[key], memo)
    return result


def deepcopy[T](value: T) -> T:
    return _copied(value, {})
