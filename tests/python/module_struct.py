# %SKIPTARGET=embedded
# The module struct.
import struct


def packs_integers() -> None:
    for order in "<>":
        data = struct.pack(order + "bBhHiIqQ", -1, 255, -2, 65535, -3, 2**32 - 1, -(2**63), 2**64 - 1)
        print(data.hex(), struct.unpack(order + "bBhHiIqQ", data))
    print(struct.calcsize("bih"), struct.calcsize("=bih"), struct.calcsize("!2H 3x 4s"))
    width, height = struct.unpack(">2H", struct.pack(">2H", *[640, 480]))
    print(width * height)


def packs_floats() -> None:
    for value in [0.1, -0.0, 65504.0, 1e-7, 1e-40, 5e-324, float("-inf"), float("nan")]:
        data = struct.pack(">efd", value, value, value)
        print(data.hex(), struct.unpack(">efd", data))
    print(struct.pack("<f", 3))


def packs_bytes() -> None:
    data = struct.pack("<c?x3s5s4p", b"a", "yes", b"abcd", b"ab", b"wxyz")
    print(data, struct.unpack("<c?x3s5s4p", data))


def uses_buffers() -> None:
    record = struct.Struct("<Hb")
    buffer = bytearray(2 * record.size)
    record.pack_into(buffer, 0, 513, -1)
    struct.pack_into(record.format, buffer, -3, 7, 8)
    print(buffer, record.unpack_from(buffer, 3), struct.unpack_from("B", buffer), list(record.iter_unpack(buffer)))


def reports_errors() -> None:
    cases: list[tuple[str, object]] = [
        ("B", 256), ("<h", 40000), (">H", 70000), (">I", -1), (">q", 2**63), ("i", 1.5), ("d", "x"), ("<f", 1e39),
        ("s", "x"), ("c", b"ab"), ("ii", 1), ("z", 1), ("3", 1),
    ]
    for format, value in cases:
        try:
            struct.pack(format, value)
        except (struct.error, OverflowError) as error:
            print(error)
    try:
        struct.unpack("<i", b"abc")
    except struct.error as error:
        print(error)
    try:
        struct.unpack_from("<i", b"abcd", 1)
    except struct.error as error:
        print(error)


packs_integers()
packs_floats()
packs_bytes()
uses_buffers()
reports_errors()
