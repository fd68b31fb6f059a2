# Reading a field or a global that has no value yet raises, as does assigning to a read-only property.
from collections.abc import Callable


class Widget:
    title: str

    def __init__(self, is_sized: bool) -> None:
        if is_sized:
            self.size = 1
        self.refresh()

    def refresh(self) -> None:
        self.log = "new"

    @property
    def kind(self) -> str:
        return "widget"


class Titled(Widget):
    title = "titled"


class Forgetful(Widget):
    def __init__(self) -> None:
        pass


class Hasty(Widget):
    def __init__(self) -> None:
        super().__init__(True)
        self.colour = "red"

    def refresh(self) -> None:
        self.log = self.colour


def show(read: Callable[[], object]) -> None:
    try:
        print(read())
    except (AttributeError, NameError) as error:
        print(type(error).__name__, error)


def start() -> None:
    global trail
    trail = "a"
    trail += "b"


show(lambda: Widget(True).size)
show(lambda: Widget(False).size)
show(lambda: Titled(True).title)
show(lambda: Widget(True).title)
show(lambda: Forgetful().log)
show(lambda: Hasty().log)
show(lambda: trail)
start()
show(lambda: trail)
del trail
show(lambda: trail)
try:
    Widget(True).kind = "gadget"
except AttributeError as error:
    print(error)
