# Types come from use, and an annotation is only a hint.
from collections import Counter, defaultdict, namedtuple
from copy import copy, deepcopy


def twice(value):
    return value + value


def flatten(items):
    flat = []
    for item in items:
        if isinstance(item, list):
            flat.extend(flatten(item))
        else:
            flat.append(item)
    return flat


def count(words: list) -> dict:
    seen = {}
    for word in words:
        seen[word] = seen.get(word, 0) + 1
    return seen


def halve(number: float) -> float:
    return number // 2


class Dual:
    def __init__(self, real, slope):
        self.real, self.slope = real, slope

    def __mul__(self, other):
        if isinstance(other, Dual):
            return Dual(self.real * other.real, self.real * other.slope + self.slope * other.real)
        return Dual(self.real * other, self.slope * other)

    __rmul__ = __mul__

    def __repr__(self):
        return f"Dual({self.real}, {self.slope})"


print(twice(2), twice(2.5), twice("ab"), twice([1]), twice((1, "a")), halve(7), halve(7.0), twice(True))
print(flatten([1, [2, ["three", [4.5]], []], None]), count(["a", "b", "a"]), count([1, 1]))
thing = 1
thing = "now text"
print(thing.upper())
record = {"name": "Ada", "age": 36, "tags": ["x"], "size": 1.5}
record["tags"].append("y")
record["age"] += 1
print(record, record["name"].lower(), len(record["tags"]), record["size"] * 2, -record["age"])
print("%(name)s is %(age)03d" % record, "{0[name]} {1[1]}".format(record, [1, 2]))
pattern = "%-5s|%+.2f|%#x|%*d|%.3d|%%"
print(pattern % ("a", 2, 255, 4, 7, 5))
for item in [2, 0.5, Dual(2, 1), "ab"]:
    print(item * 2, 2 * item)
for item in [1, "a", None]:
    try:
        print(item + 1)
    except TypeError as error:
        print(error)
Point = namedtuple("Point", "x y")
print(Point(1, 2.5), Point(3, y=4.5).y, {(1, "a"): 2}[(1.0, "a")], 2.0 in {1, 2}, [1, 2] == [1.0, 2.0])
groups = defaultdict(list)
for word in ["ant", "bee", "ape"]:
    groups[word[0]].append(word)
print(dict(groups), Counter("hello").most_common(1))
grid = {"rows": [[1, 2], [3]], "owner": Dual(1, [2])}
shallow, deep = copy(grid), deepcopy(grid)
grid["rows"][0].append(9)
grid["owner"].slope.append(3)
print(shallow, deep)


def adders():
    made = []
    for step in range(3):

        def add(number, by=step, seen=[]):
            seen.append(number)
            return number + by, len(seen)

        made.append(add)
    return made


class Column:
    __slots__ = ("name",)

    def __lt__(self, other):
        return f"(x < {other})"


print([(add(10), add(10, 5)) for add in adders()], [2**n for n in [2, -1]], Column() < 1)
try:
    Column().colour = 1
except AttributeError as error:
    print(error)
print(Point(1, 2) + (3,), dict(record), {**grid}.keys(), [1, 2][-(2**61) :: -1])
sum = sum([1, 2])
text = "é" + "abc" * 100
print(sum, text[200], text[-200], text[70:75], len(text))
numbers, letters = [1], ["a"]
for part in [(numbers, letters), 1][0]:
    part.append(part[0])
print(numbers, letters)
print([{"ab": 1, "cd": 2}.get(key) for key in ["cd", 0]], [key in {2**40, 7} for key in [2**40, "x"]])
