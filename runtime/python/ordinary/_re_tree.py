# What the parts of `re` share: flags, the error, sets of characters, and the tree of a pattern.

IGNORECASE = 2
LOCALE = 4
MULTILINE = 8
DOTALL = 16
UNICODE = 32
VERBOSE = 64
ASCII = 256

UNBOUNDED = 0xFFFF_FFFF
_LAST_CASED = 0x1E943


class error(Exception):
    def __init__(self, msg: str, pattern: str | None = None, pos: int | None = None) -> None:
        self.msg = msg
        self.pattern = pattern
        self.pos = pos
        self.lineno: int | None = None
        self.colno: int | None = None
        text = msg
        if pattern is not None and pos is not None:
            line = pattern.count("\n", 0, pos) + 1
            column = pos - pattern.rfind("\n", 0, pos)
            self.lineno, self.colno = line, column
            text += f" at position {pos}"
            if "\n" in pattern:
                text += f" (line {line}, column {column})"
        super().__init__(text)


def is_word(code: int, is_ascii: bool) -> bool:
    if code < 0x80:
        return 0x61 <= (code | 0x20) <= 0x7A or 0x30 <= code <= 0x39 or code == 0x5F
    return not is_ascii and chr(code).isalnum()


def lowered(code: int, is_ascii: bool) -> int:
    if code < 0x80 or is_ascii:
        return code | 0x20 if 0x41 <= code <= 0x5A else code
    return ord(chr(code).lower()[0])


def _in_category(letter: str, code: int, is_ascii: bool) -> bool:
    if letter == "w" or letter == "W":
        return is_word(code, is_ascii) == (letter == "w")
    if letter == "d" or letter == "D":
        return (0x30 <= code <= 0x39 if is_ascii else chr(code).isdecimal()) == (letter == "d")
    return (code == 0x20 or 0x09 <= code <= 0x0D if is_ascii else chr(code).isspace()) == (letter == "s")


class CharacterSet:
    def __init__(self, flags: int) -> None:
        self.is_negated = False
        self.is_ascii = flags & ASCII != 0
        self.ignores_case = flags & IGNORECASE != 0
        self.ranges: list[tuple[int, int]] = []
        # The letters of escapes such as \d.
        self.categories = ""
        self.case_keys: set[str] = set()

    def case_key(self, code: int) -> str:
        """What two characters have in common if they differ only in case, as s, S and the long s do."""
        small = chr(lowered(code, self.is_ascii))
        return small if self.is_ascii else small.upper()

    def add(self, first: int, last: int) -> None:
        self.ranges.append((first, last))
        if self.ignores_case:
            for code in range(first, min(last, _LAST_CASED) + 1):
                character = chr(code)
                if character.lower() != character.upper():
                    self.case_keys.add(self.case_key(code))

    def lists(self, code: int) -> bool:
        for first, last in self.ranges:
            if first <= code <= last:
                return True
        for letter in self.categories:
            if _in_category(letter, code, self.is_ascii):
                return True
        return len(self.case_keys) > 0 and self.case_key(code) in self.case_keys

    def has(self, code: int) -> bool:
        return self.lists(code) != self.is_negated

    def may_be_wide(self) -> bool:
        """False only if it has nothing beyond ASCII."""
        if self.is_negated or self.categories != "" or len(self.case_keys) > 0:
            return True
        return any([last >= 0x80 for _, last in self.ranges])


# The kinds of node, with what their `number` is.
SEQUENCE = 0
CHOICE = 1
LITERAL = 2  # a code point
ONE_OF = 3
ANCHOR = 4  # one of the places below
CAPTURE = 5  # the group
REPEAT = 6  # one of the manners below
ATOMIC = 7
LOOK_AHEAD = 8  # 1 if it is negative
LOOK_BEHIND = 9  # likewise
REFERENCE = 10  # the group
CONDITION = 11  # the group

GREEDY = 0
LAZY = 1
POSSESSIVE = 2

TEXT_START = 0
LINE_START = 1
TEXT_END = 2
LAST_LINE_END = 3
LINE_END = 4
BOUNDARY = 5
NO_BOUNDARY = 6


class Node:
    def __init__(self, kind: int, number: int, flags: int) -> None:
        self.kind = kind
        self.number = number
        self.flags = flags
        self.parts: list[Node] = []
        self.characters: CharacterSet | None = None
        # How often a repeat matches.
        self.least = 0
        self.most = 0
        # How many characters the node matches.
        self.shortest = 1 if kind == LITERAL or kind == ONE_OF else 0
        self.longest = self.shortest

    def add(self, part: "Node") -> None:
        if self.kind == CHOICE or self.kind == CONDITION:
            self.shortest = min(self.shortest, part.shortest) if self.parts else part.shortest
            self.longest = max(self.longest, part.longest)
        elif self.kind == REPEAT:
            self.shortest = min(part.shortest * self.least, UNBOUNDED - 1)
            self.longest = min(part.longest * self.most, UNBOUNDED)
        elif self.kind != LOOK_AHEAD and self.kind != LOOK_BEHIND:
            self.shortest = min(self.shortest + part.shortest, UNBOUNDED - 1)
            self.longest = min(self.longest + part.longest, UNBOUNDED)
        self.parts.append(part)


def around(kind: int, number: int, part: Node) -> Node:
    node = Node(kind, number, 0)
    node.add(part)
    return node


def one_of(characters: CharacterSet) -> Node:
    node = Node(ONE_OF, 0, 0)
    node.characters = characters
    return node
