from contextlib import contextmanager, suppress
from functools import cache, lru_cache, partial, wraps


def describe(name, *args, sep=" ", **kwargs):
    return sep.join([name, *map(str, args), *[f"{key}={value!r}" for key, value in kwargs.items()]])


def logged(function):
    @wraps(function)
    def wrapper(*args, **kwargs):
        print("calling", function.__name__, len(args), sorted(kwargs))
        return function(*args, **kwargs)

    return wrapper


def repeated(times):
    def decorate(function):
        def wrapper(*args, **kwargs):
            return [function(*args, **kwargs) for _ in range(times)]

        return wrapper

    return decorate


@logged
def area(width, height=2):
    return width * height


@repeated(2)
def greet(name):
    return "hi " + name


class Account:
    def __init__(self, balance):
        self.balance = balance

    @logged
    def deposit(self, amount, note=""):
        self.balance += amount
        return self.balance

    @lru_cache(maxsize=None)
    def steps(self, n):
        return 1 if n < 2 else self.steps(n - 1) + self.steps(n - 2)


@cache
def power(base, exponent=2):
    return base**exponent


@contextmanager
def tag(name, **attributes):
    print(f"<{name} {attributes}>")
    yield name.upper()
    print(f"</{name}>")


print(describe("a"), describe("b", 1, 2.5, sep="|", x=1, y="z"), describe(**{"name": "c", "k": "v"}))
print(area(3), area(3, height=4), area.__name__, greet("you"))
account = Account(5)
print(account.deposit(1), account.deposit(2, note="x"), account.steps(80))
print(power(3), power(3), power(2, 5), power.cache_info())
power.cache_clear()
print(power.cache_info().currsize, partial(describe, "p", 1, k=2)(3, z=4), partial(pow, 2)(10), dict(a=1, b=2))
with tag("b", size=1) as shown, suppress(KeyError, IndexError):
    print(shown)
    print([][0])
try:
    area(**{"width": 1, "depth": 2})
except TypeError:
    print("refused")
