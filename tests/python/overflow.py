# An int has 64 bits. Where CPython would grow one, OverflowError is raised.
largest = int("9223372036854775807")
least = -largest - 1
for attempt in [lambda: largest + 1, lambda: least - 1, lambda: largest * 2, lambda: -least,
                lambda: abs(least), lambda: least // -1, lambda: (largest // largest * 2) ** 63,
                lambda: largest << 1, lambda: int(1e19), lambda: int("9223372036854775808"),
                lambda: sum([largest, 1])]:
    try:
        print(attempt())
    except OverflowError:
        print("overflow")
