# Text to bytes and back, in UTF-8, ASCII and Latin-1, and ints to bytes and back.


def _codec(encoding: str) -> str:
    name = encoding.lower().replace("_", "").replace("-", "")
    if name == "utf8":
        return "utf-8"
    if name in ("ascii", "usascii"):
        return "ascii"
    if name in ("latin1", "iso88591"):
        return "latin-1"
    raise LookupError(f"encoding {encoding!r} is unsupported: use 'utf-8', 'ascii' or 'latin-1'")


def _substitute(errors: str, replacement: str) -> str:
    if errors not in ("ignore", "replace"):
        raise LookupError(f"error handler {errors!r} is unsupported: use 'strict', 'ignore' or 'replace'")
    return replacement if errors == "replace" else ""


def _encoded(text: str, codec: str, errors: str) -> bytes:
    if codec == "utf-8" or text.isascii():
        return _bytes_of(text)
    limit, raw = 128 if codec == "ascii" else 256, ""
    for position, character in enumerate(text):
        if ord(character) < limit:
            raw += native.OneByte(ord(character))
        elif errors != "strict":
            raw += _substitute(errors, "?")
        else:
            last = position
            while last + 1 < len(text) and ord(text[last + 1]) >= limit:
                last += 1
            what = f"character {ascii(character)} in position {position}"
            if last > position:
                what = f"characters in position {position}-{last}"
            raise UnicodeEncodeError(f"'{codec}' codec can't encode {what}: ordinal not in range({limit})")
    return _bytes_of(raw)


# The end of the character that starts at a byte beyond ASCII, or of its valid part, and what is wrong.
def _utf8_sequence(data: bytes, start: int) -> tuple[int, str]:
    lead = data[start]
    if not 0xC2 <= lead <= 0xF4:
        return (start + 1, "invalid start byte")
    least = 0xA0 if lead == 0xE0 else 0x90 if lead == 0xF0 else 0x80
    most = 0x9F if lead == 0xED else 0x8F if lead == 0xF4 else 0xBF
    stop = start + 2 + (lead >= 0xE0) + (lead >= 0xF0)
    for position in range(start + 1, stop):
        if position == len(data):
            return (position, "unexpected end of data")
        if not least <= data[position] <= most:
            return (position, "invalid continuation byte")
        least, most = 0x80, 0xBF
    return (stop, "")


def _decoded(data: bytes, codec: str, errors: str) -> str:
    if codec == "latin-1" or data.isascii():
        return data._text()
    text, start = "", 0
    while start < len(data):
        stop, fault = start + 1, ""
        if data[start] > 127:
            stop, fault = _utf8_sequence(data, start) if codec == "utf-8" else (stop, "ordinal not in range(128)")
        if not fault:
            text += native.CopyBytes(data._raw, start, stop)
        elif errors != "strict":
            text += _substitute(errors, "\ufffd")
        else:
            what = f"byte {data[start]:#04x} in position {start}"
            if stop > start + 1:
                what = f"bytes in position {start}-{stop - 1}"
            raise UnicodeDecodeError(f"'{codec}' codec can't decode {what}: {fault}")
        start = stop
    return text


def _is_big_endian(byteorder: str) -> bool:
    if byteorder not in ("little", "big"):
        raise ValueError("byteorder must be either 'little' or 'big'")
    return byteorder == "big"


def _int_to_bytes(number: int, length: int, byteorder: str, signed: bool) -> bytes:
    is_big = _is_big_endian(byteorder)
    if length < 0:
        raise ValueError("length argument must be non-negative")
    if number < 0 and not signed:
        raise OverflowError("can't convert negative int to unsigned")
    if number != 0 and max(number, ~number).bit_length() + signed > 8 * length:
        raise OverflowError("int too big to convert")
    values = [number >> 8 * place & 0xFF for place in range(length)]
    return _new_bytes(values[::-1] if is_big else values)


def _int_from_bytes(data: bytes, byteorder: str, signed: bool) -> int:
    ordered, number = data if _is_big_endian(byteorder) else data[::-1], 0
    for byte in ordered:
        number = number << 8 | byte
    return number - (1 << 8 * len(data)) if signed and len(data) > 0 and ordered[0] > 127 else number
