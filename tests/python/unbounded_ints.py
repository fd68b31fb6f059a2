# An int grows as far as it must, and stays exact beside a float.
import math
import sys
from functools import reduce

largest = int("9223372036854775807")
least = -largest - 1
print(largest + 1, least - 1, largest * 2, -least, abs(least), least // -1, 2**63, largest << 1)
print(int(1e19), int("9223372036854775808"), sum([largest, 1]), reduce(lambda a, b: a * b, range(1, 31)))
big = 7**120
print(big, big // 3**70, big % 3**70, -big // 3**70, -big % 3**70, divmod(big, -(10**30)))
print(big & 0xFFFF, -big >> 300, big ^ -big, ~big | 5, big.bit_length(), big.bit_count())
print(pow(big, 65537, 10**40 + 121), pow(3, -1, 10**40 + 121), round(big, -95), hash(big), hash(-(2**61)))
print(f"{big:,}", f"{-big:#x}", bin(2**70), int("z" * 20, 36), "%d|%30x" % (10**20, 2**80))
print(2**53 + 1 == float(2**53), 2**53 + 1 > 2.0**53, 10**400 > 1e308, 10**30 / 10**28, 10**400 / 10**399)
print({10**20: "a"}[10**10 * 10**10], 1e20 in {10**20}, sorted([10**30, -(10**30), 5, 2**64]), max(2**70, 2**69))
print([2**70, 1] < [2**69 * 2, 2], list(range(2**64, 2**64 + 3)), math.gcd(6**50, 4**60), math.factorial(25))
mixed = [0.5, 10**25]
print(mixed, mixed[1] + 1, mixed[1] * 0.5)
try:
    print(10**400 * 1.0)
except OverflowError as error:
    print(error)
try:
    print(10**5000)
except ValueError:
    print("too many digits")
sys.set_int_max_str_digits(0)
print(len(str(10**5000)))


def scale(value: int, start: int, end: int) -> float:
    exponent = start - end
    return value * 10**exponent


print(scale(3, 5, 2), scale(3, 2, 5))

# What is no longer used is freed, and what is kept stays whole.
kept, a, b = {}, 0, 1
for step in range(30000):
    a, b = b, a + b
    if step % 5000 == 0:
        kept[step] = a
print([value % 1000003 for value in kept.values()])
