# Keys of every length that differ in one place, also after deletions, and among other types.

def variants() -> list[str]:
    plain = ["a" * length for length in range(20)]
    return plain + [key[:at] + mark + key[at + 1 :] for key in plain for at in range(len(key)) for mark in "b\0é"]


numbered = {key: number for number, key in enumerate(variants())}
print(len(numbered), all(numbered[key] == number for number, key in enumerate(variants())))
for key in variants()[::2]:
    del numbered[key]
for number in range(2000):
    numbered[str(number)] = number
print(len(numbered), [key in numbered for key in variants()] == [at % 2 == 1 for at in range(len(variants()))])

mixed: dict[object, int] = {"one": 1, 2: 2, None: 3}
optional: dict[str | None, int] = {"": 1, None: 2, "two": 3}
print(mixed["one"], mixed[2], "two" in mixed, optional[""], optional[None], optional["two"])
