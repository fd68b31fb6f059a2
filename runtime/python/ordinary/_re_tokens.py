# Reads the tokens of a pattern or a replacement. A token is a character, or a backslash and a character.

from typing import NoReturn

from _re_tree import error

DIGITS = "0123456789"
OCTAL_DIGITS = "01234567"
CONTROLS = {"\\a": 7, "\\b": 8, "\\f": 12, "\\n": 10, "\\r": 13, "\\t": 9, "\\v": 11, "\\\\": 92}
_HEX_LENGTHS = {"\\x": 2, "\\u": 4, "\\U": 8}


def is_letter(character: str) -> bool:
    return character.isascii() and character.isalpha()


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit()


class Tokens:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        # It is empty at the end.
        self.next = ""
        self.move_to(0)

    def fail(self, message: str, position: int) -> NoReturn:
        raise error(message, self.text, position)

    def move_to(self, position: int) -> None:
        self.at = position
        self.next = self.text[position : position + 1]
        if self.next == "\\":
            self.next = self.text[position : position + 2]
            if self.next == "\\":
                self.fail("bad escape (end of pattern)", position)

    def take(self) -> str:
        token = self.next
        self.move_to(self.at + len(token))
        return token

    def needs(self, complaint: str, position: int) -> str:
        if not self.next:
            self.fail(complaint, position)
        return self.take()

    def takes(self, token: str) -> bool:
        if self.next != token:
            return False
        self.take()
        return True

    def is_at(self, characters: str) -> bool:
        return len(self.next) == 1 and self.next in characters

    def run(self, characters: str, limit: int) -> str:
        taken = ""
        while len(taken) < limit and self.is_at(characters):
            taken += self.take()
        return taken

    def name(self, closing: str) -> str:
        start = self.at
        name = ""
        while self.next and self.next != closing:
            name += self.take()
        is_closed = self.takes(closing)
        if not name:
            self.fail("missing group name", start)
        if not is_closed:
            self.fail(f"missing {closing}, unterminated name", start)
        return name

    def bad_name(self, name: str) -> NoReturn:
        self.fail(f"bad character in group name {name!r}", self.at - len(name) - 1)

    def octal(self, digits: str) -> int:
        code = int(digits, 8)
        if code > 0xFF:
            self.fail(f"octal escape value \\{digits} outside of range 0-0o377", self.at - len(digits) - 1)
        return code

    def escaped_digits(self, first: str) -> str:
        """Those of a group's number, or of a character's if there are three or the first is 0."""
        if first == "0":
            return first + self.run(OCTAL_DIGITS, 2)
        digits = first + self.run(DIGITS, 1)
        if len(digits) == 2 and digits[0] in OCTAL_DIGITS and digits[1] in OCTAL_DIGITS:
            digits += self.run(OCTAL_DIGITS, 1)
        return digits

    def code(self, token: str) -> int:
        """The character that starts with the token just taken."""
        start = self.at - len(token)
        if len(token) == 1:
            return ord(token)
        if token in CONTROLS:
            return CONTROLS[token]
        if token in _HEX_LENGTHS:
            digits = self.run("0123456789abcdefABCDEF", _HEX_LENGTHS[token])
            if len(digits) < _HEX_LENGTHS[token]:
                self.fail(f"incomplete escape {token}{digits}", start)
            if int(digits, 16) > 0x10FFFF:
                self.fail(f"bad escape {token}{digits}", start)
            return int(digits, 16)
        if token == "\\N":
            raise NotImplementedError("\\N{...} is unsupported in a pattern: write the character or its number")
        if token[1] in OCTAL_DIGITS:
            return self.octal(token[1] + self.run(OCTAL_DIGITS, 2))
        if is_letter(token[1]) or token[1] in DIGITS:
            self.fail(f"bad escape {token}", start)
        return ord(token[1])


class Template:
    """A replacement: `texts` has one more item than `groups`, which stand between them."""

    def __init__(self, source: str, count: int, names: dict[str, int]) -> None:
        self.source = source
        self.texts = [""]
        self.groups: list[int] = []
        tokens = Tokens(source)
        while tokens.next:
            token = tokens.take()
            if token == "\\g":
                self.add_named(tokens, count, names)
            elif len(token) == 2 and token[1] in DIGITS:
                digits = tokens.escaped_digits(token[1])
                if len(digits) == 3 or digits[0] == "0":
                    self.texts[-1] += chr(tokens.octal(digits))
                else:
                    self.add_group(tokens, int(digits), count, tokens.at - len(digits))
            elif token in CONTROLS:
                self.texts[-1] += chr(CONTROLS[token])
            elif len(token) == 2 and is_letter(token[1]):
                tokens.fail(f"bad escape {token}", tokens.at - 2)
            else:
                self.texts[-1] += token

    def add_named(self, tokens: Tokens, count: int, names: dict[str, int]) -> None:
        if not tokens.takes("<"):
            tokens.fail("missing <", tokens.at)
        start = tokens.at
        name = tokens.name(">")
        if name.isidentifier():
            if name not in names:
                raise IndexError(f"unknown group name {name!r}")
            self.add_group(tokens, names[name], count, start)
        elif is_number(name):
            self.add_group(tokens, int(name), count, start)
        else:
            tokens.bad_name(name)

    def add_group(self, tokens: Tokens, group: int, count: int, position: int) -> None:
        if group > count:
            tokens.fail(f"invalid group reference {group}", position)
        self.groups.append(group)
        self.texts.append("")
