# %SKIPTARGET=embedded
import os

data = b"ab\x00\xff'c"
print(data, len(data), data[1], data[-2:], data[::-1], list(data), data.hex(), 255 in data, b"b\0" in data)
print(bytes(3), bytes([1, 2]), bytes("é", "utf-8"), bytes.fromhex("01 fF"), data + b"!" * 2, data < b"b", {data: 1})
print("añ€".encode(), "añ".encode("latin-1"), "añ".encode("ascii", "replace"), b"a\xc3\xb1".decode(), data.decode("latin-1"))
print(b" a b\xa0c ".split(), b"a,b".split(b","), b"-".join([b"x", b"y"]), b" \xe9a ".strip().upper(), data.replace(b"a", b"zz"))
print((1000).to_bytes(3, "little"), (-2).to_bytes(2, "big", signed=True), int.from_bytes(b"\xff" * 9, "big"))
buffer = bytearray(b"abc")
same = buffer
buffer[0] = 200
buffer.append(33)
buffer += b"xy"
buffer[1:3] = b"-"
print(same, buffer.pop(), bytes(buffer), buffer == b"\xc8-!x", type(buffer).__name__)
print(isinstance(buffer, bytes), isinstance(buffer, bytearray), isinstance(data, bytes))
for attempt in [
    lambda: b"a\xff".decode(),
    lambda: b"\xe2\x82".decode(),
    lambda: "é".encode("ascii"),
    lambda: bytes([256]),
    lambda: (256).to_bytes(1, "big"),
    lambda: data[9],
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
with open("byte_strings.tmp", "wb") as file:
    file.write(b"one\r\n\xfftwo")
with open("byte_strings.tmp", "rb") as source:
    print(source.readline(), source.read(2), source.read())
os.remove("byte_strings.tmp")
