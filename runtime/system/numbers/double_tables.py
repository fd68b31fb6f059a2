"""Writes double_tables.inc: python3 double_tables.py > double_tables.inc"""
from decimal import Decimal, getcontext
from math import frexp

getcontext().prec = 450
NEGLIGIBLE = Decimal(10) ** -440


def arctan(x):
    if x > Decimal("0.2"):
        return 2 * arctan(x / (1 + (1 + x * x).sqrt()))
    total, power, odd = Decimal(0), x, 1
    while abs(power) > NEGLIGIBLE:
        total, power, odd = total + power / odd, -power * x * x, odd + 2
    return total


def sine(x):
    total, term, odd = Decimal(0), x, 1
    while abs(term) > NEGLIGIBLE:
        total, term, odd = total + term, -term * x * x / ((odd + 1) * (odd + 2)), odd + 2
    return round(total, 100)


def rounded(x, places):
    """To so many binary places."""
    return Decimal(round(x * 2**places)) / 2**places


def leading(x, bits):
    return rounded(x, bits - frexp(x)[1])


def pair(x, head):
    return f"(Head: {float(head) + 0.0!r}; Tail: {float(x - head) + 0.0!r})"


def table(comment, name, first, kind, items, per_line=2):
    lines = (", ".join(items[at:at + per_line]) for at in range(0, len(items), per_line))
    print(f"\n  {{ {comment} }}\n  {name}: array[{first}..{first + len(items) - 1}] of {kind} = (")
    print("    " + ",\n    ".join(lines) + ");")


def pairs(comment, name, first, values, head):
    table(comment, name, first, "TSplitReal", [pair(x, head(x)) for x in values])


PI, LN2 = 4 * arctan(Decimal(1)), Decimal(2).ln()
STEP = PI / 32
STEP_HEAD = leading(STEP, 32)

print("{ Written by double_tables.py. A head has so few bits that the sums and products it is used in are exact. }")
print("\nconst")
print(f"  LnTwo: TSplitReal = {pair(LN2, rounded(LN2, 36))};")
print(f"  HalfPi: TSplitReal = {pair(PI / 2, rounded(PI / 2, 44))};")
print("  { A 64th of a turn, in two parts and in three. }")
print(f"  AngleStep: TSplitReal = {pair(STEP, leading(STEP, 26))};")
print(f"  AngleStepHead: Double = {float(STEP_HEAD)!r};")
print(f"  AngleStepRest: TSplitReal = {pair(STEP - STEP_HEAD, rounded(STEP - STEP_HEAD, 67))};")
pairs("2^(N / 32)", "PowersOfTwo", 0, [(LN2 * n / 32).exp() for n in range(32)], lambda x: leading(x, 53))
pairs("Ln(128 / N)", "Logarithms", 85, [(Decimal(128) / n).ln() for n in range(85, 172)], lambda x: rounded(x, 40))
pairs("Sin(N * AngleStep)", "Sines", 0, [sine(STEP * n) for n in range(64)], lambda x: leading(x, 26))
pairs("ArcTan(N / 64)", "ArcTangents", 0, [arctan(Decimal(n) / 64) for n in range(65)], lambda x: rounded(x, 44))
words = [int(2 ** (64 * n) / (2 * PI)) % 2**64 for n in range(20)]
table("The bits of 1 / (2 * Pi). The first word is its whole part.", "TurnsPerRadian", 0, "QWord",
      [f"QWord(${word:016X})" for word in words], 4)
