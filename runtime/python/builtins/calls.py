# The arguments that `*` and `**` give to a call.


def _spread[T](items: _Each[T], count: int) -> list[T]:
    given = _as_list(items)
    if len(given) != count:
        raise TypeError(f"`*` gives {len(given)} arguments, and the function takes {count}")
    return given


def _require_none_left(rest) -> None:
    if isinstance(rest, dict):
        for name in rest:
            raise TypeError(f"the function got an unexpected keyword argument '{name}'")
    elif len(rest) > 0:
        raise TypeError("`*` gives more arguments than the function takes")


def _print_option(options, name: str, default: str) -> str:
    for key in options:
        if key not in ("sep", "end", "flush"):
            raise TypeError(f"'{key}' is unsupported among the `**` arguments of print(): name it in the call")
    return default if options.get(name) is None else _demand(options[name], default)
