# Where the comparisons of a sort can be seen, they are CPython's. A NaN equals only itself.
import math
import random

trace = 0


class Item:
    def __init__(self, rank: int, serial: int) -> None:
        self.rank, self.serial = rank, serial

    def __lt__(self, other: "Item") -> bool:
        global trace
        trace = (trace * 31 + self.serial * 7 + other.serial) % 1000003
        return self.rank < other.rank


def ranks(count: int, shape: int) -> list[int]:
    result: list[int] = []
    while len(result) < count:
        low = random.randrange(count)
        run = [low + random.randrange(1 + count // shape) for _ in range(random.randrange(1, shape * 9))]
        result += sorted(run, reverse=random.random() < 0.3)
    return result[:count]


random.seed(1)
for count in [2, 63, 64, 65, 128, 300, 1500]:
    for shape in [1, 4, 30]:
        items = [Item(rank, serial) for serial, rank in enumerate(ranks(count, shape))]
        first, second = sorted(items), sorted(items, key=lambda it: (it,), reverse=True)
        floats = sorted(math.nan if item.serial % 9 == 1 else item.rank * 0.5 for item in items)
        places = sum(place * each for place, each in enumerate(floats) if each == each)
        print(count, trace, first[count // 2].serial, second[count // 2].serial, places)

nan = float("nan")
print(nan in [nan], float("nan") in [nan], [nan] == [nan], (nan, 1) == (nan, 1), nan == nan)
print({nan: 1}[nan], len({nan, nan, math.nan}), [1.0, nan].index(nan), isinstance(float("-nan"), int))
