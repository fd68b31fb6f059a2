# An object goes when its last reference does, and a dropped generator runs its finally blocks.
from collections.abc import Callable, Iterator


class Noisy:
    def __init__(self, name: str) -> None:
        self.name = name
        if name == "faulty":
            raise ValueError(name)

    def __del__(self) -> None:
        print("gone", self.name)

    def __enter__(self) -> str:
        return self.name

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, trace: object) -> bool:
        print("exit", self.name, kind.__name__ if kind else None)
        return isinstance(error, KeyError)


class Link:
    def __init__(self, rest: "Link | None") -> None:
        self.rest = rest


def make(name: str) -> Noisy:
    return Noisy(name)


def drop_and_use(owner: list[Noisy], item: Noisy) -> None:
    owner.clear()
    print("still", item.name)


def guarded(texts: list[str]) -> Iterator[int]:
    try:
        for text in texts:
            try:
                yield int(text)
            except ValueError as error:
                yield -1
                yield len(str(error))
    finally:
        print("closed")


def keeper() -> Callable[[], str]:
    kept = Noisy("captured")
    return lambda: kept.name


def walk(depth: int) -> int:
    visited: list[int] = []

    def visit(level: int, step: int = 1) -> None:
        visited.append(level)
        if level < depth:
            visit(level + step, step=step)

    visit(0)
    return sum(visited)


def main() -> None:
    print(make("temporary").name)
    held = make("first")
    held = make("second")
    del held
    owner = [Noisy("argument")]
    drop_and_use(owner, owner[0])
    print(list(guarded(["1", "x", "3"])))
    for number in guarded(["4", "5"]):
        print(number)
        break
    name = keeper()
    print(name(), walk(4), [f() for f in [lambda n=n: n for n in range(3)]])
    name = lambda: "nothing"
    with Noisy("manager") as label:
        raise KeyError(label)
    try:
        Noisy("faulty")
    except ValueError:
        pass
    chain: Link | None = None
    for _ in range(300000):
        chain = Link(chain)
    chain = None
    print("end")


main()
