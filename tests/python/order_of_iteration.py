# When arguments are evaluated around a generator, and when a source is asked for its iterator.
from itertools import chain, islice, takewhile
from typing import Callable, Iterable, Iterator

count = 0


def note(text: str, number: int) -> int:
    global count
    count += 1
    print(text, end=" ")
    return number


def key() -> Callable[[int], int]:
    note("key", 0)
    return lambda number: -number


def three(first: int, second: int, third: int) -> None:
    print(first, second, third)


print(sorted((note("item", n) for n in range(2)), key=key()))
print(sorted((note("item", n) for n in range(2)), reverse=note("reverse", 1) > 0))
print(max((note("item", n) for n in range(2)), default=note("default", 0)))
print(sum((note("item", n) for n in range(2)), note("start", 0)))
three(count, sum(note("item", n) for n in range(2)), count)
three(third=note("third", 3), second=max(note("item", n) for n in range(2)), first=note("first", 1))
three(note("first", 1), len(list(note("item", n) for n in range(2))), count)
print(count + sum(note("item", n) for n in range(2)) + count)
print([count, min(note("item", n) for n in range(2)), count])
print(f"{count} {any(note('item', n) for n in range(3))} {count}")
print({note("key", 1): sum(note("item", n) for n in range(2)), note("key", 2): count})
count += sum(note("item", n) for n in range(2))
print(count)
stack = [1, 2, 3, 4]
three(stack[-1], sum(stack.pop() for _ in range(2)), len(stack))


class Snapshot:
    def __init__(self) -> None:
        self.items = [1, 2]

    def __iter__(self) -> Iterator[int]:
        print("iter", end=" ")
        return iter(list(self.items))


def lazily(source: Snapshot, same: Iterable[int]) -> None:
    doubled = map(lambda number: number * 2, source)
    pairs, counted = zip(source, same), enumerate(source)
    kept, plain = filter(lambda number: number > 1, source), iter(source)
    squares, first = (number * number for number in source), islice(source, 5)
    small = takewhile(lambda number: number < 9, source)
    chained = chain(source, [0])
    print("made")
    source.items.append(3)
    print(list(doubled), list(pairs), list(counted), list(kept), list(plain))
    print(list(squares), list(first), list(small), list(chained))


snapshot = Snapshot()
lazily(snapshot, snapshot)


def take(source: Iterator[int]) -> int:
    return next(source)


def taken(source: Iterator[int]) -> Iterator[int]:
    while True:
        yield take(source)


def stopped(attempt: Callable[[], list[int]]) -> None:
    try:
        print(attempt())
    except RuntimeError as error:
        print(error)


source = iter([1])
stopped(lambda: list(taken(iter([1]))))
stopped(lambda: list(next(source) for _ in range(2)))
stopped(lambda: [*(take(source) for _ in range(2))])
