# Locals, fields and globals take the type of all that is assigned to them.
from typing import Optional

Grid = list[list[int]]
LIMIT = 10**3 + 7
seen = {}
counter = 0


class Node:
    def __init__(self, value: int) -> None:
        self.value = value
        self.next = None
        self.tags = []

    def link(self, other: "Node") -> "Node":
        self.next = other
        self.tags.append(f"to {other.value}")
        return other


class Animal:
    sound = "..."
    legs: int = 4
    visits = 0

    def __init__(self, name: str) -> None:
        self.name = name

    def speak(self) -> str:
        self.visits += 1
        return f"{self.name} says {self.sound} on {self.legs} legs ({self.visits})"


class Dog(Animal):
    sound = "woof"


class Bird(Animal):
    sound = "tweet"
    legs = 2

    def __init__(self, name: str, sings: bool = True) -> None:
        super().__init__(name.title())
        self.sings = sings

    def __repr__(self) -> str:
        return f"Bird({self.name!r})"


def remember(word: str) -> int:
    global counter
    counter += 1
    seen[word] = counter
    return counter


def empties() -> None:
    squares = []
    for n in range(4):
        squares.append(n * n)
    groups = {}
    for word in "one two three four".split():
        groups.setdefault(len(word), []).append(word)
    counts = {}
    for letter in "hello":
        counts[letter] = counts.get(letter, 0) + 1
    unique = set()
    unique.add((1, "a"))
    nested = [[], [1.5]]
    rows = [[] for _ in range(2)]
    rows[1].append("x")
    print(squares, groups, counts, unique, nested, rows, [], {}, set(), ())


def best_of(values: list[int]) -> Optional[int]:
    best = None
    for value in values:
        if best is None or value > best:
            best = value
    return best


def total(head: Node | None) -> int:
    result = 0
    while head is not None:
        result += head.value
        head = head.next
    return result


def last(node: Node | None) -> int:
    if not node:
        return -1
    while node.next is not None:
        node = node.next
    return node.value


def transpose(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid)]


def unbound(flag: bool) -> str:
    if flag:
        word = "bound"
    try:
        return word
    except UnboundLocalError as error:
        return str(error)


def describe(value: object) -> str:
    if value is None:
        return "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"int {value + 1}"
    if isinstance(value, (str, float)):
        return f"{type(value).__name__} {value!r}"
    if isinstance(value, Animal):
        return value.name
    return str(value)


def main() -> None:
    empties()
    print(best_of([3, 9, 4]), best_of([]), LIMIT, remember("a"), remember("b"), seen)
    first = Node(1)
    first.link(Node(2)).link(Node(3))
    print(total(first), total(None), last(first), last(None), first.tags)
    pets = [Dog("Rex"), Bird("tweety"), Animal("Thing")]
    for pet in pets + pets[:1]:
        print(pet.speak())
    print(Animal.visits, Bird.legs, repr(pets[1]), [type(pet).__name__ for pet in pets])
    pet = Dog("Fido")
    print(pet.sound, transpose([[1, 2, 3], [4, 5, 6]]), unbound(True), unbound(False))
    things: list[object] = [1, True, None, "s", 2.5, pets[0], [1, 2], (1, "x")]
    print([describe(thing) for thing in things], things[:5], things[0] == 1, things[0] == things[1])
    slots: list[str | None] = [None] * 3
    slots[1] = "x"
    print(slots, [slot.upper() for slot in slots if slot is not None], slots.count(None))
    if (found := seen.get("b")) is not None and found > 1:
        print(found * 2)


main()
