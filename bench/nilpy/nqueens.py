# Counts the ways to place queens: by sifting all permutations with sets, and by backtracking.
from collections.abc import Iterator

ROUNDS = 2
SIFTED_SIZE = 9
SEARCHED_SIZE = 11


def permutations(size: int) -> Iterator[tuple[int, ...]]:
    order = list(range(size))
    while True:
        yield tuple(order)
        pivot = size - 2
        while pivot >= 0 and order[pivot] > order[pivot + 1]:
            pivot -= 1
        if pivot < 0:
            return
        successor = size - 1
        while order[successor] < order[pivot]:
            successor -= 1
        order[pivot], order[successor] = order[successor], order[pivot]
        order[pivot + 1 :] = reversed(order[pivot + 1 :])


def sift(size: int) -> Iterator[tuple[int, ...]]:
    for columns in permutations(size):
        rising = {column + row for row, column in enumerate(columns)}
        falling = {column - row for row, column in enumerate(columns)}
        if len(rising) == size and len(falling) == size:
            yield columns


def search(size: int, placed: list[int], rising: set[int], falling: set[int]) -> Iterator[list[int]]:
    row = len(placed)
    if row == size:
        yield placed
        return
    for column in range(size):
        if column in placed or column + row in rising or column - row in falling:
            continue
        yield from search(size, placed + [column], rising | {column + row}, falling | {column - row})


def main() -> None:
    for _ in range(ROUNDS):
        sifted = list(sift(SIFTED_SIZE))
        print(len(sifted), sifted[0], sifted[-1])
        found = list(search(SEARCHED_SIZE, [], set(), set()))
        print(len(found), found[0], found[-1])
        print("checksum", sum(index * columns[index % SEARCHED_SIZE] for index, columns in enumerate(found)))


if __name__ == "__main__":
    main()
