# Parses a pattern into a tree. Flags are settled here: each node has those that hold where it stands.

import _re_tree as tree
from _re_tokens import DIGITS, Tokens, is_number
from _re_tree import CharacterSet, Node, around, one_of

_FLAGS = {
    "i": tree.IGNORECASE, "L": tree.LOCALE, "m": tree.MULTILINE, "s": tree.DOTALL, "x": tree.VERBOSE,
    "a": tree.ASCII, "u": tree.UNICODE,
}
_ALPHABETS = tree.ASCII | tree.LOCALE | tree.UNICODE
_ANCHORS = {"\\A": tree.TEXT_START, "\\Z": tree.TEXT_END, "\\b": tree.BOUNDARY, "\\B": tree.NO_BOUNDARY}


def _is_category(token: str) -> bool:
    return len(token) == 2 and token[1] in "dDsSwW"


class Parser:
    def __init__(self, pattern: str, flags: int) -> None:
        self.tokens = Tokens(pattern)
        self.flags = flags
        self.names: dict[str, int] = {}
        # By number. A group is None while it is open.
        self.groups: list[Node | None] = [None]
        # The first group of the look-behind that is being read, or 0.
        self.first_behind = 0
        # The groups that conditions ask about, with where they do.
        self.asked: list[tuple[int, int]] = []

    def pattern(self) -> Node:
        root = self.choice(True)
        if self.flags & tree.LOCALE:
            raise ValueError("cannot use LOCALE flag with a str pattern")
        if not self.flags & tree.ASCII:
            self.flags |= tree.UNICODE
        elif self.flags & tree.UNICODE:
            raise ValueError("ASCII and UNICODE flags are incompatible")
        if self.tokens.next:
            self.tokens.fail("unbalanced parenthesis", self.tokens.at)
        for group, position in self.asked:
            if group >= len(self.groups):
                self.tokens.fail(f"invalid group reference {group}", position)
        return root

    def choice(self, is_outermost: bool) -> Node:
        first = self.sequence(is_outermost)
        if self.tokens.next != "|":
            return first
        node = around(tree.CHOICE, 0, first)
        while self.tokens.takes("|"):
            node.add(self.sequence(False))
        return node

    def sequence(self, is_first: bool) -> Node:
        tokens = self.tokens
        items: list[Node] = []
        while tokens.next and not tokens.is_at("|)"):
            start = tokens.at
            token = tokens.take()
            if self.flags & tree.VERBOSE and token in " \t\n\r\v\f#":
                while token == "#" and tokens.next and tokens.take() != "\n":
                    pass
            elif token in "*+?" or (token == "{" and self.is_at_bounds()):
                self.repeat(items, token, start)
            elif token == "(":
                group = self.group(start, is_first and not items)
                if group is not None:
                    items.append(group)
            else:
                items.append(self.atom(token, start))
        node = Node(tree.SEQUENCE, 0, 0)
        for item in items:
            node.add(item)
        return node

    def is_at_bounds(self) -> bool:
        """A brace that starts no bounds is an ordinary character."""
        tokens = self.tokens
        start = tokens.at
        tokens.run(DIGITS, tree.UNBOUNDED)
        if tokens.takes(","):
            tokens.run(DIGITS, tree.UNBOUNDED)
        found = tokens.at > start and tokens.next == "}"
        tokens.move_to(start)
        return found

    def bound(self, default: int) -> int:
        digits = self.tokens.run(DIGITS, tree.UNBOUNDED)
        if digits and int(digits) >= tree.UNBOUNDED:
            raise OverflowError("the repetition number is too large")
        return int(digits) if digits else default

    def repeat(self, items: list[Node], token: str, start: int) -> None:
        tokens = self.tokens
        node = Node(tree.REPEAT, tree.GREEDY, 0)
        node.least = 1 if token == "+" else 0
        node.most = 1 if token == "?" else tree.UNBOUNDED
        if token == "{":
            node.least = self.bound(0)
            node.most = self.bound(tree.UNBOUNDED) if tokens.takes(",") else node.least
            tokens.take()
            if node.most < node.least:
                tokens.fail("min repeat greater than max repeat", start + 1)
        if not items or items[-1].kind == tree.ANCHOR:
            tokens.fail("nothing to repeat", start)
        if items[-1].kind == tree.REPEAT:
            tokens.fail("multiple repeat", start)
        if tokens.is_at("?+"):
            node.number = tree.LAZY if tokens.take() == "?" else tree.POSSESSIVE
        node.add(items.pop())
        items.append(node)

    def atom(self, token: str, start: int) -> Node:
        by_lines = self.flags & tree.MULTILINE != 0
        if token == "[":
            return self.bracketed(start)
        if token == "^":
            return Node(tree.ANCHOR, tree.LINE_START if by_lines else tree.TEXT_START, 0)
        if token == "$":
            return Node(tree.ANCHOR, tree.LINE_END if by_lines else tree.LAST_LINE_END, 0)
        if token in _ANCHORS:
            return Node(tree.ANCHOR, _ANCHORS[token], self.flags)
        if token == ".":
            characters = CharacterSet(0)
            characters.is_negated = True
            if not self.flags & tree.DOTALL:
                characters.add(0x0A, 0x0A)
            return one_of(characters)
        if _is_category(token):
            characters = CharacterSet(self.flags)
            characters.categories = token[1]
            return one_of(characters)
        if len(token) == 2 and token[1] in DIGITS:
            return self.numbered(token[1], start)
        return self.literal(self.tokens.code(token))

    def literal(self, code: int) -> Node:
        if self.flags & tree.IGNORECASE and chr(code).lower() != chr(code).upper():
            characters = CharacterSet(self.flags)
            characters.add(code, code)
            return one_of(characters)
        return Node(tree.LITERAL, code, 0)

    def numbered(self, first: str, start: int) -> Node:
        digits = self.tokens.escaped_digits(first)
        if len(digits) == 3 or first == "0":
            return self.literal(self.tokens.octal(digits))
        if int(digits) >= len(self.groups):
            self.tokens.fail(f"invalid group reference {digits}", start + 1)
        return self.reference(int(digits), start)

    def reference(self, number: int, position: int) -> Node:
        group = self.groups[number]
        if group is None:
            self.tokens.fail("cannot refer to an open group", position)
        self.check_behind(number)
        node = Node(tree.REFERENCE, number, self.flags)
        node.shortest, node.longest = group.shortest, group.longest
        return node

    def check_behind(self, number: int) -> None:
        if self.first_behind > 0:
            if number >= len(self.groups) or self.groups[number] is None:
                self.tokens.fail("cannot refer to an open group", self.tokens.at)
            if number >= self.first_behind:
                self.tokens.fail("cannot refer to group defined in the same lookbehind subpattern", self.tokens.at)

    def bracketed(self, start: int) -> Node:
        characters = CharacterSet(self.flags)
        characters.is_negated = self.tokens.takes("^")
        self.member(characters, start)
        while not self.tokens.takes("]"):
            self.member(characters, start)
        return one_of(characters)

    def member(self, characters: CharacterSet, start: int) -> None:
        tokens = self.tokens
        token = tokens.needs("unterminated character set", start)
        first = -1 if _is_category(token) else tokens.code(token)
        if tokens.takes("-"):
            if tokens.next != "]":
                other = tokens.needs("unterminated character set", start)
                last = -1 if _is_category(other) else tokens.code(other)
                if first < 0 or last < first:
                    tokens.fail(f"bad character range {token}-{other}", tokens.at - len(token) - len(other) - 1)
                characters.add(first, last)
                return
            characters.add(0x2D, 0x2D)
        if first < 0:
            characters.categories += token[1]
        else:
            characters.add(first, first)

    def close(self, start: int) -> None:
        if not self.tokens.takes(")"):
            self.tokens.fail("missing ), unterminated subpattern", start)

    def body(self, start: int) -> Node:
        node = self.choice(False)
        self.close(start)
        return node

    def capture(self, start: int) -> Node:
        number = len(self.groups)
        self.groups.append(None)
        node = around(tree.CAPTURE, number, self.body(start))
        self.groups[number] = node
        return node

    def extension(self) -> str:
        return self.tokens.needs("unexpected end of pattern", self.tokens.at)

    def group(self, start: int, is_first: bool) -> Node | None:
        """A comment, and the flags of the whole pattern, make no node."""
        tokens = self.tokens
        if not tokens.takes("?"):
            return self.capture(start)
        mark = self.extension()
        if mark == "P" or mark == "<":
            mark += self.extension()
        if mark == ":":
            return around(tree.SEQUENCE, 0, self.body(start))
        if mark == ">":
            return around(tree.ATOMIC, 0, self.body(start))
        if mark == "=" or mark == "!":
            return around(tree.LOOK_AHEAD, int(mark == "!"), self.body(start))
        if mark == "<=" or mark == "<!":
            return around(tree.LOOK_BEHIND, int(mark == "<!"), self.behind(start))
        if mark == "P<":
            return self.named_capture(start)
        if mark == "P=":
            return self.reference(self.named(tokens.name(")"), start + 4), start + 4)
        if mark == "(":
            return self.condition(start)
        if mark == "#":
            while tokens.needs("missing ), unterminated comment", start) != ")":
                pass
            return None
        if mark not in _FLAGS and mark != "-":
            tokens.fail(f"unknown extension ?{mark}", start + 1)
        return self.flagged(mark, start, is_first)

    def behind(self, start: int) -> Node:
        outer = self.first_behind
        if outer == 0:
            self.first_behind = len(self.groups)
        node = self.body(start)
        self.first_behind = outer
        return node

    def named_capture(self, start: int) -> Node:
        name = self.tokens.name(">")
        number = len(self.groups)
        if not name.isidentifier():
            self.tokens.bad_name(name)
        if name in self.names:
            message = f"redefinition of group name {name!r} as group {number}; was group {self.names[name]}"
            self.tokens.fail(message, start + 4)
        self.names[name] = number
        return self.capture(start)

    def named(self, name: str, position: int) -> int:
        if not name.isidentifier():
            self.tokens.bad_name(name)
        if name not in self.names:
            self.tokens.fail(f"unknown group name {name!r}", position)
        return self.names[name]

    def condition(self, start: int) -> Node:
        tokens = self.tokens
        name = tokens.name(")")
        number = int(name) if is_number(name) else self.named(name, start + 3)
        if number == 0:
            tokens.fail("bad group number", start + 3)
        self.asked.append((number, start + 3))
        self.check_behind(number)
        node = around(tree.CONDITION, number, self.sequence(False))
        node.add(self.sequence(False) if tokens.takes("|") else Node(tree.SEQUENCE, 0, 0))
        if tokens.next == "|":
            tokens.fail("conditional backref with more than two branches", tokens.at)
        self.close(start)
        return node

    def flag_or(self, marks: str, complaint: str) -> str:
        tokens = self.tokens
        token = tokens.needs(complaint, tokens.at)
        if token not in _FLAGS and token not in marks:
            tokens.fail("unknown flag" if token.isalpha() else complaint, tokens.at - len(token))
        return token

    def refuse_flags(self, reason: str, position: int) -> None:
        self.tokens.fail("bad inline flags: " + reason, position)

    def flagged(self, token: str, start: int, is_first: bool) -> Node | None:
        added = 0
        while token in _FLAGS:
            if token == "L":
                self.refuse_flags("cannot use 'L' flag with a str pattern", self.tokens.at)
            added |= _FLAGS[token]
            if added & tree.ASCII and added & tree.UNICODE:
                self.refuse_flags("flags 'a', 'u' and 'L' are incompatible", self.tokens.at)
            token = self.flag_or(")-:", "missing -, : or )")
        if token == ")":
            if not is_first:
                self.tokens.fail("global flags not at the start of the expression", start)
            self.flags |= added
            return None
        removed = self.removed_flags() if token == "-" else 0
        if added & removed:
            self.refuse_flags("flag turned on and off", self.tokens.at - 1)
        outer = self.flags
        self.flags = ((outer & ~_ALPHABETS if added & _ALPHABETS else outer) | added) & ~removed
        node = around(tree.SEQUENCE, 0, self.body(start))
        self.flags = outer
        return node

    def removed_flags(self) -> int:
        removed = 0
        token = self.flag_or("", "missing flag")
        while token != ":":
            if _FLAGS[token] & _ALPHABETS:
                self.refuse_flags("cannot turn off flags 'a', 'u' and 'L'", self.tokens.at)
            removed |= _FLAGS[token]
            token = self.flag_or(":", "missing :")
        return removed
