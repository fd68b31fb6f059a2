entries = 0


def record() -> int:
    global entries
    entries += 1
    return entries
