# %SKIPTARGET=embedded
# The module csv.
import csv
import os


class Sink:
    def write(self, text: str) -> int:
        print(repr(text))
        return len(text)


class Pipes(csv.excel):
    delimiter = "|"


def reads_rows() -> None:
    rows = csv.reader(["a,b,é\r\n", "\n", '"x, ""y""",,"two\n', 'lines"\n', '"open'])
    print(next(rows), rows.line_num)
    for row in rows:
        print(row, rows.line_num)
    print(list(csv.reader(["a; 'b;c'; d\\;e"], delimiter=";", quotechar="'", escapechar="\\", skipinitialspace=True)))
    print(list(csv.reader(['"a"\tb'], "excel-tab", quoting=csv.QUOTE_NONE)), list(csv.reader(["a|b"], Pipes)))


def writes_rows() -> None:
    print(csv.writer(Sink()).writerow(["a,b", 'say "x"', 1, 2.5, None, True]))
    csv.writer(Sink(), lineterminator="\n").writerows([[""], [], ["x\ny"]])
    csv.writer(Sink(), quoting=csv.QUOTE_NONNUMERIC).writerow(("a", 1, 0.5))
    csv.writer(Sink(), quoting=csv.QUOTE_NONE, escapechar="\\").writerow(["a,b", "c\\"])
    csv.register_dialect("colons", "unix", delimiter=":")
    csv.writer(Sink(), dialect="colons").writerow([1, 2])
    print(csv.list_dialects())


def uses_dicts_and_files() -> None:
    with open("module_csv.tmp", "w", newline="") as target:
        writer = csv.DictWriter(target, fieldnames=["name", "age"], restval="0")
        writer.writeheader()
        writer.writerows([{"name": "Ann, B", "age": 31}, {"name": "Cy"}])
    with open("module_csv.tmp", newline="") as source:
        reader = csv.DictReader(source)
        print(reader.fieldnames)
        for row in reader:
            print(row, row["name"].upper(), int(row["age"]) + 1)
    os.remove("module_csv.tmp")
    print(list(csv.DictReader(["1", "", "1,2,3"], ["a", "b"])))


def reports_errors() -> None:
    for line in ['"a"b', '"a', "a\nb"]:
        try:
            print(list(csv.reader([line], strict=True)))
        except csv.Error as error:
            print(error)
    try:
        csv.writer(Sink(), quoting=csv.QUOTE_NONE).writerow(["a,b"])
    except csv.Error as error:
        print(error)
    try:
        csv.reader(["a"], delimiter="ab")
    except TypeError as error:
        print(error)
    try:
        csv.DictWriter(Sink(), ["a"]).writerow({"b": 1})
    except ValueError as error:
        print(error)


reads_rows()
writes_rows()
uses_dicts_and_files()
reports_errors()
