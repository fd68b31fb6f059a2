# What other code reads before it is assigned raises, and `import *` copies a variable.
from tally import *

print(bump(), bump(), count, LIMIT)


def outer(assigns: bool) -> None:
    def read() -> int:
        return late

    def write() -> None:
        nonlocal late
        late = 2

    if assigns:
        write()
    try:
        print(read(), late)
    except NameError as error:
        print(error)
    late = 1
    print(read())


outer(False)
outer(True)


def report(account: "Account") -> None:
    try:
        print(account.balance)
    except AttributeError as error:
        print(error)


class Account:
    def __init__(self) -> None:
        report(self)
        self.balance = 5
        report(self)


Account()
