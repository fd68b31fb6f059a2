# %SKIPTARGET=embedded
# The modules of the library, as everyday programs use them.
import bisect
import heapq
import itertools as it
import operator
import os
import random
import string
import sys
import time
from collections import Counter, OrderedDict, defaultdict, deque
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cache, cmp_to_key, lru_cache, partial, reduce, wraps
from operator import itemgetter
from typing import Callable, Deque, Iterator


def mappings() -> None:
    words = "the cat and the dog and the bird".split()
    counts = Counter(words)
    counts.update(["cat"])
    print(counts, counts.most_common(2), counts["fox"], len(counts), counts.total())
    print(Counter("aab") + Counter("bc"), Counter("aab") - Counter("a"), Counter("ab") == Counter("ba"))
    letters: Counter[str] = Counter()
    letters["x"] += 2
    print(sorted(letters.elements()), dict(letters))
    by_length = defaultdict(list)
    totals: dict[str, float] = defaultdict(float)
    nested: defaultdict[str, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
    for word in words:
        by_length[len(word)].append(word)
        totals[word[0]] += 0.5
        nested[word][len(word)] += 1
    print(by_length, totals, dict(nested["the"]), by_length[9], 9 in by_length, by_length.get(8))
    recent: OrderedDict[str, int] = OrderedDict()
    for number, word in enumerate(words):
        recent[word] = number
        recent.move_to_end(word)
        if len(recent) > 3:
            recent.popitem(last=False)
    print(recent)


def queues() -> None:
    frontier = deque([(0, "start")])
    while frontier:
        depth, name = frontier.popleft()
        if depth < 2:
            frontier.extend((depth + 1, name + step) for step in "lr")
    window: Deque[int] = deque(maxlen=3)
    late = deque()
    for number in range(20):
        window.append(number)
        late.appendleft(str(number))
    late.rotate(2)
    print(name, window, sum(window), window[-1], 17 in window, list(reversed(window)), late.pop(), late[0])
    heap = []
    for pair in [(5, "e"), (1, "a"), (4, "d"), (2, "b"), (3, "c")]:
        heapq.heappush(heap, pair)
    print(heap, heapq.heappop(heap), heap)
    numbers = [9, 4, 7, 1, 8, 2]
    heapq.heapify(numbers)
    print(numbers, heapq.nlargest(2, numbers), heapq.nsmallest(1, heap, key=itemgetter(1)))
    ordered = list(heapq.merge([1, 4], [2, 3, 9]))
    bisect.insort(ordered, 5)
    print(ordered, bisect.bisect_left(ordered, 4), bisect.bisect(ordered, 4))


def iterators() -> None:
    print(list(it.permutations("abc", 2)), list(it.permutations([1, 2, 3]))[3], list(it.combinations(range(4), 3)))
    print(list(it.product("ab", [1, 2])), list(it.product([0, 1], repeat=2)), list(it.combinations_with_replacement("ab", 2)))
    print(list(it.accumulate([1, 2, 3])), list(it.accumulate([3, 1, 4], max)), list(it.accumulate([2], initial=0)))
    print(list(it.chain([1], (2, 3), range(2))), list(it.chain.from_iterable(["ab", "c"])))
    print(list(it.islice(it.count(5, 2), 3)), list(it.islice(it.cycle("ab"), 1, 6, 2)), list(it.pairwise("abc")))
    print([(key, len(list(group))) for key, group in it.groupby("aaabcc")], list(it.zip_longest("ab", [1])))
    print({key: list(group) for key, group in it.groupby([1, 3, 2], key=lambda n: n % 2)})
    print(list(it.takewhile(lambda n: n < 3, it.count())), list(it.starmap(pow, [(2, 3)])))
    for left, right in it.combinations([1, 2, 3], 2):
        print(left + right, end=" ")
    print()


@lru_cache(maxsize=None)
def paths(rows: int, columns: int) -> int:
    return 1 if rows == 0 or columns == 0 else paths(rows - 1, columns) + paths(rows, columns - 1)


def logged(function: Callable[[int], int]) -> Callable[[int], int]:
    @wraps(function)
    def wrapper(number: int) -> int:
        print("calling", function.__name__)
        return function(number)

    return wrapper


@logged
def double(number: int) -> int:
    return number * 2


def by_length(left: str, right: str) -> int:
    return len(left) - len(right)


@contextmanager
def section(title: str) -> Iterator[str]:
    print("begin", title)
    try:
        yield title.upper()
    except KeyError as error:
        print("swallowed", error)
    finally:
        print("end", title)


def depth(n: int) -> int:
    return 0 if n == 0 else max(depth(n - 1), 0) + 1


def functions() -> None:
    @cache
    def square(n: int) -> int:
        print("computing", n)
        return n * n

    print(paths(16, 16), paths.cache_info(), square(3) + square(3), double(4), double.__name__)
    print(reduce(lambda a, b: a * b, [1, 2, 3, 4]), reduce(operator.add, ["a", "b"], ""), partial(by_length, "abc")("a"))
    print(sorted(["ccc", "a", "bb"], key=cmp_to_key(by_length)), sorted([1, 3], key=cmp_to_key(lambda a, b: b - a)))
    with section("one") as title:
        raise KeyError(title)
    with suppress(ValueError), section("two"):
        int("x")
    row = [0, 1]
    grid = deepcopy([row, row])
    grid[0][0] = 5
    sys.setrecursionlimit(200_000)
    print(row, grid, depth(1000))


def chance() -> None:
    random.seed(42)
    cards = list(string.ascii_uppercase[:8])
    random.shuffle(cards)
    print(random.random(), random.randint(1, 6), random.choice("abc"), cards, random.sample(range(100), 3))
    other = random.Random(2**40 + 1)
    print(other.uniform(1, 2), other.randrange(0, 50, 5), other.choices("ab", [1, 3], k=4), other.sample(cards, 2))
    print(round(other.gauss(0, 1), 9), other.getrandbits(40))


def system() -> None:
    start = time.perf_counter()
    with open("note.tmp", "w") as note:
        note.write("x")
    print(os.path.isfile("note.tmp"), os.path.splitext(os.path.join("a/", "b.c.txt")), time.perf_counter() >= start)
    os.remove("note.tmp")
    print(os.path.exists("note.tmp"))


mappings()
queues()
iterators()
functions()
chance()
system()
