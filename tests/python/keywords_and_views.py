# Keywords as the entries of a dict or the fields of a format, and a dict's views as sets.
def fill(template: str) -> str:
    return template.format("first", name="x", width=3)


sizes = dict(a=1, b=2)
sizes.update(c=3)
more = dict(sizes, d=4)
print(sizes, more, fill("{} {name:>{width}}"), "{a}{d}".format_map(more))
print(sorted(more.items() - sizes.items()), sizes.keys() <= more.keys(), {"a", "z"} - sizes.keys())
print({1, 2, 3}.difference({1}, [2]), {1}.union([2], (3,)), {1, 2}.intersection(range(3), [2]))
parts = tuple(range(2))
print("%d%%-%d" % parts)
try:
    print("%s" % parts)
except TypeError as error:
    print(error)
text = "ab" * 20 + "needle" + "é" * 9
print(text.find("needle"), text.find("eé"), text.count("ba"), "needles" in text)
