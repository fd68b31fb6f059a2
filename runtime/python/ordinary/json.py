# JSON to and from text and files.

import _json_decoder as decoder
from _json_decoder import JSONDecodeError, JSONDecoder
from _json_encoder import JSONEncoder


def dumps(
    obj, *, skipkeys: bool = False, ensure_ascii: bool = True, check_circular: bool = True, allow_nan: bool = True,
    cls=None, indent=None, separators=None, default=None, sort_keys: bool = False,
) -> str:
    if cls is None:
        return JSONEncoder(
            skipkeys=skipkeys, ensure_ascii=ensure_ascii, check_circular=check_circular, allow_nan=allow_nan,
            indent=indent, separators=separators, default=default, sort_keys=sort_keys,
        ).encode(obj)
    else:
        return cls(
            skipkeys=skipkeys, ensure_ascii=ensure_ascii, check_circular=check_circular, allow_nan=allow_nan,
            indent=indent, separators=separators, default=default, sort_keys=sort_keys,
        ).encode(obj)


def dump(
    obj, fp, *, skipkeys: bool = False, ensure_ascii: bool = True, check_circular: bool = True,
    allow_nan: bool = True, cls=None, indent=None, separators=None, default=None, sort_keys: bool = False,
) -> None:
    text = dumps(
        obj, skipkeys=skipkeys, ensure_ascii=ensure_ascii, check_circular=check_circular, allow_nan=allow_nan,
        cls=cls, indent=indent, separators=separators, default=default, sort_keys=sort_keys,
    )
    fp.write(text)


def _text_of(source) -> str:
    if isinstance(source, str):
        if source.startswith("\ufeff"):
            raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", source, 0)
        return source
    elif isinstance(source, (bytes, bytearray)):
        if 0 in source[:2]:
            raise NotImplementedError("JSON in UTF-16 or UTF-32 is unsupported")
        return source.decode("utf-8").removeprefix("\ufeff")
    else:
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(source).__name__}")


def loads(
    s, *, object_hook=None, parse_float=None, parse_int=None, parse_constant=None, object_pairs_hook=None,
    strict: bool = True,
) -> object:
    return JSONDecoder(
        object_hook=object_hook, parse_float=parse_float, parse_int=parse_int, parse_constant=parse_constant,
        object_pairs_hook=object_pairs_hook, strict=strict,
    ).decode(_text_of(s))


def load(
    fp, *, object_hook=None, parse_float=None, parse_int=None, parse_constant=None, object_pairs_hook=None,
    strict: bool = True,
) -> object:
    return loads(
        fp.read(), object_hook=object_hook, parse_float=parse_float, parse_int=parse_int,
        parse_constant=parse_constant, object_pairs_hook=object_pairs_hook, strict=strict,
    )
