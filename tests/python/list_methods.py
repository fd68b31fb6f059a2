# Lists, tuples and ranges, and the builtins that walk them.


def spread(first: int, *rest: int, scale: int = 1) -> tuple[int, ...]:
    return tuple(n * scale for n in (first, *rest))


def collect(item: int, into: list[int] = []) -> list[int]:
    into.append(item)
    return into


def lists() -> None:
    xs = [5, 3, 8, 1, 9, 2]
    xs[::2] = [0, 0, 0]
    print(xs, xs[::-1], xs[4:1:-1], xs[-100:100], xs[1::2], 2 * xs[:2], xs.count(0))
    del xs[1:3]
    del xs[::2]
    xs.extend(range(3))
    xs += (7, 8)
    xs *= 2
    xs.reverse()
    print(xs, xs.index(7, 2), xs.copy() == xs, xs >= [8], [*xs[:2], 4, *range(2)], xs, xs.pop())
    xs.extend(xs)
    xs.clear()
    pairs = [(1, "a")]
    for _ in range(9):
        pairs.append(pairs[-1])
    print(xs, len(pairs), pairs[-1], [[1, 2], [1]] < [[1, 3]], list("ab"), collect(1), collect(2))
    people = [("bo", 31), ("al", 25), ("cy", 31), ("di", 25)]
    people.sort(key=lambda person: person[1], reverse=True)
    print(people, sorted(people), min(people, key=lambda p: p[1]), max("a", "bb", key=len))
    big = [(n * 7919) % 101 for n in range(60)]
    print(sorted(big)[:9], sorted(big, key=lambda n: n % 3)[:9], sorted(["b", "A"], key=str.lower))
    print(min(xs, default=-1), max(xs, default=None), sum(n > 50 for n in big), sum([[1], [2]], []))


def tuples() -> None:
    point = (1, 2, 3)
    x, *others = point
    print(x, others, point[1:], point[::-1], point + (4.5,), point * 2, point[x], len(point))
    print(spread(1), spread(1, 2, 3, scale=2), spread(*point), 2 in point, point.index(3))
    shapes = [(1,), (1, 2), ()]
    print(shapes, sorted(shapes), tuple([1, 2]) == (1, 2), {tuple("ab"): 1}, hash((1, 2.5, True)))
    (a, b), c = "xy", 3
    print(a, b, c, *point, sep=", ")
    for wrong in ([1], [1, 2, 3]):
        try:
            one, two = wrong
        except ValueError as error:
            print(error)


def iterators() -> None:
    steps = range(10, 0, -3)
    print(steps, list(steps), len(steps), steps[-1], 7 in steps, steps[1:], list(reversed(steps)))
    print(list(map(str, [1, 2])), list(map(int, "3 4".split())), list(map(lambda a, b: a * b, "ab", [1, 2])))
    print(list(filter(None, [0, 1, 2])), list(filter(str.isdigit, "a1b2")), list(enumerate("ab", 5)))
    source = iter([1, 2, 3, 4, 5])
    print(next(source), list(zip(source, source)), next(source, None), list(reversed("abc")))
    print(next((n for n in range(9) if n > 4), -1), list(zip([1], "a", [2.5])), any([]), all([]))
    for n in range(2, 9):
        for divisor in range(2, n):
            try:
                if n % divisor == 0:
                    break
            finally:
                pass
        else:
            print(n, end=" ")
    print()


lists()
tuples()
iterators()
