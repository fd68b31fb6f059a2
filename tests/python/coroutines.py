# Values and exceptions pass into a generator, through `yield from`, and out as its result.
from collections.abc import Generator, Iterator


def measure() -> Generator[int, str, int]:
    total = 0
    try:
        while True:
            word = yield total
            if word == "stop":
                return total
            total += len(word)
    except KeyError:
        yield -1
        return -2
    finally:
        print("measured")


def measure_for_ever() -> Generator[int, str, None]:
    while True:
        total = yield from measure()
        print("total", total)


def listen() -> Generator[None, int | None, str]:
    heard = yield
    print(heard)
    heard = yield
    print(heard)
    return "over"


def take(count: int, items: Iterator[int]) -> Iterator[int]:
    for _ in range(count):
        yield next(items)


def noisy() -> Iterator[int]:
    try:
        yield from range(3)
    finally:
        print("closed")


def main() -> None:
    meter = measure_for_ever()
    print(next(meter), meter.send("ab"), meter.send("c"), meter.send("stop"))
    print(meter.throw(KeyError), next(meter))
    meter.close()
    ear = listen()
    try:
        ear.send(1)
    except TypeError as early:
        print(early)
    next(ear)
    ear.send(3)
    try:
        next(ear)
    except StopIteration as stop:
        print(stop.value)
    try:
        print(list(take(3, iter([1]))))
    except RuntimeError as leaked:
        print(leaked, repr(leaked.__cause__))
    try:
        for number in noisy():
            raise ValueError(number)
    except ValueError:
        print("the loop has let go of it")
    print(any(number == 1 for number in noisy()))


main()
