# Empty containers and lambdas take their types from what is later done with them.
def merged() -> None:
    seen, spare = set(), []
    print(seen | {1}, ["a"] + spare)
    bare: list = []
    bare.append(1.5)
    print(bare, sum([], 0.0))


def tables() -> None:
    operations = {"+": lambda a, b: a + b, "*": lambda a, b: a * b}
    scalers = [lambda x, k=k: x * k for k in range(3)]
    print(operations["*"](3, 4), scalers[2]("ab"))


merged()
tables()
