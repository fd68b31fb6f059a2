# Flips the front of every permutation, by as many items as its first says, until that is the least.

SIZE = 9
ROUNDS = 3


def count_flips(order: list[int]) -> int:
    pile = order[:]
    flips = 0
    while top := pile[0]:
        pile[: top + 1] = pile[top::-1]
        flips += 1
    return flips


def advance(order: list[int], turns: list[int]) -> bool:
    """Rotates ever longer fronts, until one has not yet come full circle."""
    for last in range(1, len(order)):
        order.insert(last, order.pop(0))
        turns[last] += 1
        if turns[last] <= last:
            return True
        turns[last] = 0
    return False


def fannkuch(size: int) -> tuple[int, int]:
    order = list(range(size))
    turns = [0] * size
    checksum, most, sign = 0, 0, 1
    while True:
        flips = count_flips(order)
        checksum += sign * flips
        most = max(most, flips)
        sign = -sign
        if not advance(order, turns):
            return checksum, most


def main() -> None:
    for _ in range(ROUNDS):
        checksum, most = fannkuch(SIZE)
        print(f"checksum {checksum}, at most {most} flips")


if __name__ == "__main__":
    main()
