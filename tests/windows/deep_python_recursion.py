# %TARGET=win64
import sys


def depth(n: int) -> int:
    return 0 if n == 0 else len(str(n)) + depth(n - 1)


sys.setrecursionlimit(1000000)
print(depth(300000))
