# Finds the members of an enumeration, given the list of them.


def _next_value(members) -> int:
    return members[-1].value + 1 if members else 1


# A second name for a value is an alias of the first.
def _enrol[T](members: list[T], member: T) -> T:
    for known in members:
        if known.value == member.value:
            return known
    members.append(member)
    return member


def _by_value[T](members: list[T], value) -> T:
    for member in members:
        if member.value == value or member == value:
            return member
    raise ValueError(f"{value!r} is not a valid {type(members[0]).__name__}")


def _by_name[T](members: list[T], name: str) -> T:
    for member in members:
        if member.name == name:
            return member
    raise KeyError(name)
