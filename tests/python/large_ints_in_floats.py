# An int that is stored in a float stays exact, however large.
import math
import sys


def product(values: list[float]) -> float:
    result = 1
    for value in values:
        result *= value
    return result


print(product([10**8 + 1, 10**8 + 1]), product([3] * 35) % 10, math.prod([2, 3] + [0.5][:0]))
numbers: list[float] = [2**49 - 1, 2**49, -(2**49) - 1, 2**53, 2**53 + 1, 2.0**53, sys.maxsize - 1, 0.5]
for number in numbers:
    print(number, -number, number + 1, number - 1, number // 7, number % 7, number / 3, abs(number))
    print(int(number), round(number), math.floor(number), float(number), hash(number), f"{number:,}")
    print([(number < other) - (number > other) for other in numbers], number == 2**53 + 1)
    print(isinstance(number, int), [number, "boxed"])
print(sorted(numbers), len(set(numbers)), max(numbers))
many: list[float] = [2**60 + step for step in range(500)]
print(sum(int(each) - 2**60 for each in many), many[-1])
