# The wildcards of a shell, matched against one name.


def has_wildcard(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern or "[" in pattern


def _is_among(symbol: str, members: str) -> bool:
    index = 0
    while index < len(members):
        width = 3 if index + 2 < len(members) and members[index + 1] == "-" else 1
        if members[index] <= symbol <= members[index + width - 1]:
            return True
        index += width
    return False


# Where the pattern goes on if its element at `place` takes the symbol, or else -1.
def _after(pattern: str, place: int, symbol: str) -> int:
    if pattern[place] == "[":
        is_negated = pattern.startswith("!", place + 1)
        first = place + 1 + int(is_negated)
        end = pattern.find("]", first + 1)
        if end >= 0:
            return end + 1 if _is_among(symbol, pattern[first:end]) != is_negated else -1
    return place + 1 if pattern[place] == "?" or pattern[place] == symbol else -1


# After a failure, only the latest star needs to take more.
def matches(name: str, pattern: str) -> bool:
    place, index, after_star, star_end = 0, 0, -1, 0
    while index < len(name):
        if pattern.startswith("*", place):
            place += 1
            after_star, star_end = place, index
            continue
        place = _after(pattern, place, name[index]) if place < len(pattern) else -1
        index += 1
        if place < 0:
            if after_star < 0:
                return False
            star_end += 1
            place, index = after_star, star_end
    return not pattern[place:].strip("*")
