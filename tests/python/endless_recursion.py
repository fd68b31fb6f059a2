# Even a tail call keeps its frame, so endless recursion raises.
def descend(depth: int) -> int:
    return descend(depth + 1)


try:
    descend(0)
except RecursionError:
    print("too deep")
