# %SKIPTARGET=embedded
# Objects that only refer to each other are freed.
import gc
from functools import cache


class Node:
    alive = 0

    def __init__(self):
        Node.alive += 1
        self.other = None
        self.children = []
        self.table = {}
        self.action = None

    def __del__(self):
        Node.alive -= 1


def tangle():
    a, b = Node(), Node()
    a.other, b.other = b, a
    c = Node()
    c.children.append(c)
    d = Node()
    d.table["self"] = d
    e = Node()
    e.action = lambda: e
    return a


def solve(n):
    witness = Node()

    @cache
    def go(i):
        return len(witness.children) + 1 if i < 2 else go(i - 1) + go(i - 2)

    return go(n)


kept = tangle()
print(solve(60))
gc.collect()
print(Node.alive, kept.other.other is kept)
kept = None
gc.collect()
print(Node.alive)
for _ in range(100000):
    tangle()
print(Node.alive < 100000)

# The collector runs while this is sorted.
rows = [{"name": f"n{index % 1000}", "score": index % 7} for index in range(60000)]
rows.sort(key=lambda row: (-row["score"], row["name"]))
print(rows[0], rows[-1])
rows = []
