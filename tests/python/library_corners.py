# Corners of the library: the kinds of dict and set, containers in themselves, digits, cases and lengths.
import math
import random
from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass, field

letters = Counter("aab")
same = letters
del letters["z"]
letters += Counter("cc")
letters -= Counter("b")
letters |= Counter("ddd")
letters &= Counter("aadd")
print(same)
ordered = OrderedDict([("a", 1)])
lengths: defaultdict[str, int] = defaultdict(int)
for table in [letters, ordered, lengths, {"a": 1}]:
    print(type(table), type(table).__name__, type(table) is dict, isinstance(table, dict), table.keys())
for group in [frozenset([1]), {1}]:
    print(type(group), isinstance(group, set), isinstance(group, frozenset))


@dataclass
class Node:
    name: str
    parent: "Node | None" = None
    children: "list[Node]" = field(default_factory=list)


root = Node("root")
root.children.append(Node("leaf", root))
print(root, root.children)
root.children.clear()
items: list[object] = [1]
entries: dict[str, object] = {"items": items}
queue: deque[object] = deque()
items += [items, entries, queue]
queue.append(queue)
entries["self"] = entries
print(items, entries)
items.clear()
entries.clear()
queue.clear()

for text, base in [("010", 0), ("0_0", 0), ("0x10", 0), ("010", 10), (" ٣٤ ", 10), ("１_𝟗", 16), ("²", 10)]:
    try:
        print(int(text, base))
    except ValueError as error:
        print(error)
print(float("١.٥e٢"))
for text in ["ǅ", "ǅa", "aǅ", "Aǅ", "Ab Cd", "AB", "1", "ẞıſς", "ꭰᎠ", "e\u0301", "x²", "_a1"]:
    print(text.istitle(), text.islower(), text.isupper(), text.isidentifier(), end=" ")
    print(text.title(), text.swapcase(), text.casefold())

for error in [OSError(2, "gone"), OSError(13, "no", "file"), OSError(5, "io"), OSError("text")]:
    print(type(error).__name__, error, error.args, error.errno, error.filename)

random.seed(2)
digits = 0
for _ in range(300):
    x, y, z = [random.uniform(-9, 9) for _ in range(3)]
    digits ^= hash(math.hypot(x, y)) ^ hash(math.hypot(x, y, z)) ^ hash(math.dist((x, y), (z, 0.1)))
print(digits, math.hypot(1e200, 1e200, 1.0), math.hypot(3e-320, 4e-320), math.hypot(1e308, 1e308))
print(math.hypot(math.nan, math.inf), math.hypot(math.nan, 1.0), math.hypot(3, 4), math.hypot())

values: list[object] = [[1], [1.0], (1, 2), (1.0, 2), tuple([1, 2]), {1}, {1.0}, {"a": 1}, {"a": 1.0}, (), [], "1"]
print([values.count(each) for each in values])


@dataclass
class Swapped:
    x: int
    y: int
    __match_args__ = ("y", "x")


match Swapped(1, 2):
    case Swapped(first, second):
        print(first, second)
