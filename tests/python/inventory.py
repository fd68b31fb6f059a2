# A module that class_features.py imports.
from dataclasses import dataclass

DEFAULT_STOCK = 4 * 3


@dataclass
class Item:
    name: str
    count: int = 12


def describe(item: Item) -> str:
    return f"{item.count} x {item.name}"


print("loading", __name__)
