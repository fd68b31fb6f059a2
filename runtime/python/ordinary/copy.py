# Shallow and deep copies. An instance of a class may have `__copy__` or `__deepcopy__`.


def copy(value):
    if isinstance(value, (list, dict, set, bytearray)):
        return value.copy()
    if hasattr(value, "__copy__"):
        return value.__copy__()
    if hasattr(value, "maxlen") and hasattr(value, "_ring"):
        return value.copy()
    return _cloned(value)


# `memo` has the copies made so far, by the identity of their originals.
def _copied(value, memo: dict[int, object]):
    if value is None or isinstance(value, (int, float, str, set, bytes, bytearray)):
        return copy(value)
    if isinstance(value, tuple):
        return _deepened(value, _copied, memo)
    if hasattr(value, "_is_bound_method") and value._is_bound_method():
        raise TypeError("a deep copy of a bound method is unsupported: give its owner a `__deepcopy__`")
    if id(value) in memo:
        return _demand(memo[id(value)], value)
    if hasattr(value, "__deepcopy__"):
        return value.__deepcopy__(memo)
    result = copy(value)
    memo[id(value)] = result
    if isinstance(result, dict):
        for key in result:
            result[key] = _copied(result[key], memo)
    elif isinstance(result, list) or hasattr(result, "_ring"):
        for index in range(len(result)):
            result[index] = _copied(result[index], memo)
    else:
        _deepened(result, _copied, memo)
    return result


def deepcopy(value, memo: dict[int, object] | None = None):
    fresh: dict[int, object] = {}
    return _copied(value, fresh if memo is None else memo)
