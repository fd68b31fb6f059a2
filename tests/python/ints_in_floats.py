# An int where a float is declared stays an int.
import math
from dataclasses import dataclass


@dataclass
class Account:
    balance: float = 0

    def deposit(self, amount: float) -> None:
        self.balance += amount


def clamp(x: float, low: float = 0, high: float = 1) -> float:
    return max(low, min(x, high))


def mean(values: list[float]) -> float:
    return sum(values) / len(values) if values else 0


def main() -> None:
    account = Account()
    for amount in [2, 3, 0.5]:
        print(account, -account.balance, abs(account.balance), round(account.balance, 1), bool(account.balance))
        account.deposit(amount)
    print(clamp(5), clamp(0.25), clamp(-1.5), mean([]), mean([1, 2]), account.balance * 2)
    total = 0
    print(total, "ab"[total])
    for step in range(3):
        total += step / 2
    distance = [math.inf] * 3
    distance[0] = 0
    distance[1] = min(distance[1], distance[0] + 7)
    print(total, distance, sum(distance[:2]), sum(distance[:0]), sorted([2, 1.5, 1]), {1: "a", 2.5: "b"}[1.0])
    seven = distance[1]
    print(seven // 2, seven % 4, seven / 7, seven**2, seven**-1, seven * 1.0, divmod(seven, 2), math.sqrt(seven + 2))
    print(f"{seven} {seven:.2f} {seven:>3}", float(seven), isinstance(seven, int), isinstance(total, float), type(seven))
    weights = [0] * 2
    weights[1] = 0.5
    digits = len(weights)
    print(weights, 10**-digits, math.nan + seven, seven == 7.0, hash(seven), -(seven - 7), math.inf - math.inf)
    try:
        print(seven / (seven - 7))
    except ZeroDivisionError as error:
        print(error)


main()
