# %SKIPTARGET=embedded
# The module json.
import json
import os
from dataclasses import dataclass


@dataclass
class Point:
    x: int
    y: int


class PointEncoder(json.JSONEncoder):
    def default(self, o):
        if isinstance(o, Point):
            return [o.x, o.y]
        return super().default(o)


def writes_typed_values() -> None:
    print(json.dumps([1, 2, 3]), json.dumps({"a": 1.5, "b": 2.0}), json.dumps((1, "two", None, True)))
    print(json.dumps('é\n"😀\x7f'), json.dumps("é\t", ensure_ascii=False), json.dumps(10**30), json.dumps(None))
    print(json.dumps({2: [False], 1: []}, sort_keys=True, separators=(",", ":")))
    print(json.dumps([float("nan"), float("-inf"), 1e22]))
    print(json.dumps({"name": "x", "tags": ["a", "b"], "size": {"w": 1}, "none": {}}, indent=2))
    print(json.dumps([[1], []], indent="\t"))


def reads_values() -> None:
    data = json.loads(' {"a": [1, -2.5e1, "\\u00e9\\ud83d\\ude00\\n", null], "b": {"c": true}, "é": 1e400} ')
    print(data)
    print(data["a"][0] + 1, len(data["a"]), data["b"]["c"], "a" in data, data.get("z", 0))
    for key, value in data.items():
        print(key, type(value).__name__)
    data["b"]["d"] = [1, 2]
    print(json.dumps(data, sort_keys=True))
    print(json.loads("123456789012345678901234567890"), json.loads(b"[NaN, -Infinity]"))
    print(json.JSONDecoder().raw_decode('["é"] rest'))


def calls_hooks() -> None:
    print(json.dumps({"p": Point(1, 2)}, default=lambda point: {"x": point.x}))
    print(json.dumps([Point(3, 4)], cls=PointEncoder), json.dumps([Point(5, 6)], default=str))
    print(json.loads('[{"x": 1, "y": 2}]', object_hook=lambda entries: sorted(entries)))
    print(json.loads('{"a": 1, "a": 2.50}', object_pairs_hook=lambda pairs: pairs, parse_float=str))


def uses_files() -> None:
    with open("module_json.tmp", "w") as target:
        json.dump({"k": [1, 2]}, target, indent=1)
    with open("module_json.tmp") as source:
        print(json.load(source))
    os.remove("module_json.tmp")


def reports_bad_text() -> None:
    for text in ["", "[1,]", '{"a" 1}', '{"é": 1,\n}', "[1 2]", '"abc', '"\\x"', '"\\u12"', '"\n"', "1 1"]:
        try:
            json.loads(text)
        except json.JSONDecodeError as error:
            print(error, error.pos, error.lineno, error.colno)
    try:
        json.loads("nul")
    except json.decoder.JSONDecodeError as error:
        print(error.msg)


def reports_bad_values() -> None:
    cycle: list[object] = []
    cycle.append(cycle)
    values: list[object] = [{1}, Point(0, 0), {(1, 2): 3}, [float("inf")], cycle]
    for value in values:
        try:
            json.dumps(value, allow_nan=False)
        except (TypeError, ValueError) as error:
            print(type(error).__name__, error)
    cycle.clear()


writes_typed_values()
reads_values()
calls_hooks()
uses_files()
reports_bad_text()
reports_bad_values()
