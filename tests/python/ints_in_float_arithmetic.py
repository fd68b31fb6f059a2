# An int in a `float` stays one through +, - and *, and a true NaN stays a NaN.

def combined(left: float, right: float) -> list[float]:
    return [left + right, left - right, left * right, left + 1, 2 * right, left - 0.5, left + True]


print(combined(3, 4), combined(3, 4.0), combined(float("nan"), 4), combined(float("inf"), 0))
