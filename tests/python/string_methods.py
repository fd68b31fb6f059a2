# The methods of str, on ASCII and other text, and the three ways to format.


def methods(text: str) -> None:
    print(text.upper(), text.lower(), text.title(), text.swapcase(), text.capitalize(), text.casefold())
    print(text.split(), text.rsplit(None, 1), text.rsplit(" ", 1), text.split(" ", 1), text.rpartition(" "))
    print(text.find("a", 3), text.rfind("a", 0, -2), text.count("a"), text.count(""), text.find("", 99))
    print(text.replace("a", "AA", 1), text.replace("", "-", 3), text.strip("Sa Σ"), text.center(21, "·"))
    print(text.startswith(("x", text[:2])), text.endswith("a"), text.startswith("a", 3), text[-3:], text[2::3])
    print(text.isalpha(), text.isupper(), text.istitle(), text.isascii(), ascii(text), min(text), len(text))


for sample in ["Strata of data", "Straße ΟΔΟΣ ça va"]:
    methods(sample)
print("a\r\nb\x0bc\n".splitlines(True), "a\tbc\td".expandtabs(4), "x1".isidentifier(), "²".isdigit())
print("prefix".removeprefix("pre"), "prefix".removesuffix("x"), repr("\0\x7f\u200b é\n"), "+5".zfill(4))
print("{} {:>4} {name!r:*^7} {{}}".format(1, "b", name="n"), "{1:{0}.1f}".format(6, 2.25))
print("%d items, %-5s|%5.1f%% %05d %x %r" % (3, "ab", 99.55, -42, 255, "q"), "%s" % [1])
value, label = 1234567.891, "v"
print(f"{value=:,.2f} {label=} {value:_} {value:015,.1f} {-5:+08,d} {255:#010b} {65:c} {True:d} {None}")
print(f"{value:g} {value:.10g} {value:.3} {100.0:.3} {1e-5:f} {0.0:e} {1.0:#.0f} {-0.001:z.1f} {12:E} {1e22:,}")
print(f"{float('inf'):>6} {float('nan'):F} {-7:=6} {'é':→>3} {2**40:_x} {0.5:05}", format(3.14159, "8.2%"))
print(1e23, 2.0**-44, 1.7976931348623157e308, 2.2250738585072014e-308, 0.1 * 3, 1e16 - 2, 100.0, -1.5e-7)
print(float("2.4703282292062328e-324"), float("1_0.5e+1"), float("9007199254740993"), float("-Infinity"), float("1e400"))
print(int("0x_ff", 0), int("-101", 2), int("1_000"), int("-9223372036854775808"), bin(-5), oct(8), hex(255))
for bad in ["", "1__0", "12a", "- 1"]:
    try:
        print(int(bad))
    except ValueError as error:
        print(error)
grown = ""
for n in range(12):
    grown += str(n) + ("é" if n == 9 else "")
grown += grown
print(grown, len(grown), grown[10], "abc" < "abd" < "é", "b" in "abc", str(), bool(""), bool("0"))
