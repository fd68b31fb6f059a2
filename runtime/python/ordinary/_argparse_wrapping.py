# Breaks the paragraphs and the usage line of a help text into lines.


def _is_word_at(text: str, index: int) -> bool:
    return 0 <= index < len(text) and (text[index].isalnum() or text[index] == "_")


def _is_letter_at(text: str, index: int) -> bool:
    return _is_word_at(text, index) and not text[index].isdecimal()


def _joins_words(word: str, hyphen: int) -> bool:
    """Whether there are two letters on each side, with at most a hyphen between them."""
    for step in [-1, 1]:
        near, far = hyphen + step, hyphen + 2 * step
        if 0 <= far < len(word) and word[far] == "-":
            far += step
        if not _is_letter_at(word, near) or not _is_letter_at(word, far):
            return False
    return True


def _pieces(word: str) -> list[str]:
    """A line may end after a hyphen in a compound, and on either side of a dash between words."""
    pieces: list[str] = []
    start = 0
    for index in range(1, len(word)):
        if word[index] != "-" or index < start:
            continue
        stop = len(word) - len(word[index:].lstrip("-"))
        if _joins_words(word, index):
            pieces.append(word[start:stop])
            start = stop
        elif stop > index + 1 and _is_word_at(word, stop):
            if _is_word_at(word, index - 1) or word[index - 1] in "!\"'&.,?":
                pieces.extend([word[start:index], word[index:stop]])
                start = stop
    return pieces + [word[start:]]


def _head_size(piece: str, room: int) -> int:
    hyphen = piece.rfind("-", 0, room)
    return hyphen + 1 if hyphen > 0 and piece[:hyphen].strip("-") else room


def wrap(text: str, width: int) -> list[str]:
    lines: list[str] = []
    line = ""
    for word in text.split():
        if line:
            line += " "
        for piece in _pieces(word):
            while len(line) + len(piece) > width:
                size = _head_size(piece, width - len(line)) if len(piece) > width >= len(line) else 0
                is_split = len(piece) > width == len(line)
                lines.append(line + piece[:size] if size > 0 or is_split else line.rstrip(" "))
                line, piece = "", piece[size:]
            line += piece
    return lines + [line] if line else lines


def usage_parts(text: str) -> list[str]:
    """What stands in brackets stays together."""
    parts: list[str] = []
    words = text.split(" ") if text else []
    while words:
        closing = "]" if words[0].startswith("[") else ")" if words[0].startswith("(") else ""
        ends = [index for index, word in enumerate(words) if word.endswith(closing)]
        count = ends[0] + 1 if ends else 1
        parts.append(" ".join(words[:count]))
        words = words[count:]
    return parts


def usage_lines(parts: list[str], start: int, indent: int, width: int) -> list[str]:
    """The first line starts in the column `start`. No line has its indent yet."""
    lines: list[str] = []
    for part in parts:
        if lines and (start if len(lines) == 1 else indent) + len(lines[-1]) + 1 + len(part) <= width:
            lines[-1] += " " + part
        else:
            lines.append(part)
    return lines
