# Dicts keep their order through deletions, and sets of numbers have CPython's.


def dicts() -> None:
    squares = {n: n * n for n in range(200)}
    for n in range(0, 200, 3):
        del squares[n]
    for n in range(190, 400):
        squares[n] = -n
    for n in range(10, 395):
        squares.pop(n, None)
    print(squares, squares.popitem(), len(squares), list(reversed(squares))[:2])
    base = dict(a=1, b=2)
    base.update({"c": 3})
    base.update([("a", 0)])
    base |= {"z": 26}
    print(base | {"b": 5}, {**base, "q": 1}, base.keys(), base.values(), base.items(), dict(base) == base)
    print(dict.fromkeys("ab", 0), list(dict.fromkeys([3, 1, 3])), max(base, key=lambda k: base[k]))
    print("a" in base.keys(), 3 in base.values(), ("c", 3) in base.items(), sorted(base.keys() & ["a", "y"]))
    print(sorted(base.items(), key=lambda item: -item[1]), base.pop("none", -1), base.copy().clear())
    try:
        for key in base:
            base[key + "!"] = 0
    except RuntimeError as error:
        print(error)
    try:
        print({(1, 2): "x"}[(2, 1)])
    except KeyError as error:
        print(error, repr(error), error.args)


def sets() -> None:
    print({100, 3, 64, 8, 17}, {8, 0, 16}, {-1, -2, 5}, {2.5, 1.0, 0.5}, {(1, 2), (2, 1), (0, 0)})
    spaced = set(range(0, 500, 32))
    mixed = {n * n % 97 for n in range(25)}
    print(spaced, mixed)
    print(spaced | mixed, spaced & mixed, mixed - spaced, mixed ^ spaced)
    mixed -= {0, 1, 4}
    mixed.update([1000, 1])
    mixed &= set(range(50))
    print(mixed, mixed.pop(), mixed.pop(), mixed.isdisjoint([7]), mixed.issubset(range(99)), mixed > {9})
    frozen = frozenset([3, 1])
    print(frozen, {frozen: "x"}[frozenset({1, 3})], frozen | {5}, frozen == {1, 3}, frozenset())
    try:
        mixed.remove(-5)
    except KeyError as error:
        print("missing", error)


dicts()
sets()
