# %SKIPTARGET=embedded
# The module re.
import re

CASES = [
    (r"(\w+)@(\w+)\.com", "mail bob@site.com now"),
    (r"(a|ab)(c|bcd)(d*)", "abcd"),
    (r"<.+?>", "<é><b>"),
    (r"(a*)*b", "aaab"),
    (r"(?:(a)|b){2,3}?c", "abbc"),
    (r"(x+)+y|(z)", "xxxxz"),
    (r"(?<=é)\d{2,}(?!\d|%)", "é12% é345"),
    (r"\b(\w+) \1\b", "no on on"),
    (r"(?i)straße [à-ü]+", "STRAßE ÉÀ"),
    (r"(?m)^b.*$", "a\nbc\nd"),
    (r"(?s)a.b\Z", "a\nb"),
    (r"(?>a+)a|a*+b", "aab"),
    (r"(<)?\w+(?(1)>|!)", "<a b!"),
    (r"(?x) \d+ \. \d*  # a number", "pi 3.14"),
    (r"(?a)\w+[^\s\d]", "naïve"),
    (r"\x41\101\u00e9{2}", "AAéé"),
    (r"^b", "ab"),
]


def searches() -> None:
    for pattern, text in CASES:
        found = re.search(pattern, text)
        print(found, found.groups() if found else "-", found.lastindex if found else "-")
    print(re.match("a", "ba"), re.fullmatch("a|ab", "ab"), bool(re.fullmatch(r"(?:ab|c)*", "abc" * 50000)))


def describes_a_match() -> None:
    found = re.match(r"(?P<key>\w+)=(?P<value>\d+)(;)?", "clé=42")
    assert found is not None
    print(found.group(), found.group(1).upper(), int(found.group("value")) + 1, found[3], found.group(1, "value"))
    print(found.groups(""), found.groupdict(), found.span(2), found.start(), found.end(3), found.lastgroup)
    print(found.expand(r"\2:\g<key>"), found.pos, found.endpos, found.string, found.re)
    key, value, _ = found.groups()
    print(key, value)


def scans() -> None:
    print(re.findall(r"\d+", "a1b22"), re.findall(r"(\w)=(\d)?", "a=1 b="), re.findall(r"a*", "baac"))
    print(sum(int(number) for number in re.findall(r"-?\d+", "1 -2 30")))
    print([(each.start(), each.group()) for each in re.finditer(r"\w+", "où est-il")])
    print(re.split(r"\s*,\s*", "a , b,c"), re.split(r"(-)|\+", "a-b+c"), re.split(r"\b", "a b", maxsplit=2))
    word = re.compile(r"[a-zé]+", re.I | re.M)
    print(word, word.flags, word.groups, word.match("é Éa b", 2), word.search("12 abc", 1, 5), re.findall(word, "A"))


def replaces() -> None:
    print(re.sub(r"(\w+) (\w+)", r"\2 \1\n", "a b"), re.sub("x*", "-", "axb"), re.subn("a", "b", "aaa", count=2))
    print(re.sub(r"\d+", lambda found: str(int(found.group()) * 2), "3 é 40"), re.sub("A", "", "aA", flags=re.I))
    print(re.escape("a.b c_é*"))


def reports_errors() -> None:
    for pattern in ["(a", "a)", "[a", "*", "a**", "[z-a]", r"\q", r"\2", "(?<=a+)", "(?P<1>a)", "a(?i)", "\n(?z"]:
        try:
            re.compile(pattern)
        except re.error as error:
            print(error, error.pos)
    try:
        re.sub("a", r"\1", "a")
    except re.error as error:
        print(error)
    try:
        print(re.match("a", "a").group(1))
    except IndexError as error:
        print(error)


searches()
describes_a_match()
scans()
replaces()
reports_errors()
