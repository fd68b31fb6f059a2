# A module for unassigned_elsewhere.py.
count = 0
LIMIT = 3


def bump() -> int:
    global count
    count += 1
    return count
