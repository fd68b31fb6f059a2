# Static methods, attributes and setters that a subclass or one instance has of its own.
import math
from dataclasses import dataclass


class Account:
    rate = 2
    OPERATIONS = {"+": lambda a, b: a + b, "-": lambda a, b: a - b}

    def __init__(self) -> None:
        self._limit = 0

    @staticmethod
    def fee(amount: int) -> int:
        return amount // 10

    @classmethod
    def fee_of_class(cls) -> int:
        return cls.fee(100)

    @property
    def limit(self) -> int:
        return self._limit

    @limit.setter
    def limit(self, value: int) -> None:
        self._limit = value

    def name(self) -> str:
        return "account"

    def apply(self, symbol: str) -> int:
        return self.OPERATIONS[symbol](self.fee(50), self.rate)


class Savings(Account):
    @staticmethod
    def fee(amount: int) -> int:
        return 0

    @Account.limit.setter
    def limit(self, value: int) -> None:
        self._limit = min(value, 5)

    def name(self) -> str:
        return "savings"


class Junior(Savings):
    def name(self) -> str:
        return "junior " + super(Savings, self).name()

    def guardian(self) -> str:
        return "parent"


@dataclass(frozen=True)
class Ratio:
    above: int
    below: int

    def __post_init__(self) -> None:
        common = math.gcd(self.above, self.below)
        object.__setattr__(self, "above", self.above // common)
        object.__setattr__(self, "below", self.below // common)


accounts = [Account(), Savings(), Junior()]
accounts[1].rate = 7
for account in accounts:
    account.limit = 9
    print(account.name(), account.fee(30), account.fee_of_class(), account.apply("+"), account.limit)
    if type(account) is Junior:
        print(account.guardian(), type(account) in (Account, Savings))
print(Account.fee(30), Junior.fee(30), Savings.rate, Ratio(2, 4))
