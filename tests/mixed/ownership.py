# Who frees an object that crosses, and what the classes of Free Pascal look like.
from pascal import keep
from pascal.classes import EStringListError, TStringList
from pascal.contnrs import TObjectList
from pascal.math import Power
from pascal.sysutils import EConvertError, StrToInt, UpperCase


class Note:
    def __init__(self, text: str) -> None:
        self.text = text

    def __del__(self) -> None:
        print("gone", self.text)


def main() -> None:
    names = TStringList()
    for name in ["pear", "apple"]:
        names.Add(UpperCase(name))
    names.Sort()
    print(names.Count, names[0], names.CommaText, list(names))
    try:
        print(names[5])
    except EStringListError as error:
        print(error.Message)
    names.Free()

    notes = TObjectList(True)
    notes.Add(keep(Note("kept")))
    Note("dropped")
    first = notes[0]
    if isinstance(first, Note):
        print("the list has", first.text)
    first = None
    notes.Free()

    try:
        StrToInt("twelve")
    except EConvertError as error:
        print(error.Message)
    huge = 1e308
    print(huge * 10, Power(2.0, 0.5) > 1.4)


main()
