# The components that reader_constructs_python_component.pas streams.
from pascal.classes import TComponent


class Dashboard(TComponent):
    pass


class Gauge(TComponent):
    def __init__(self, owner: TComponent) -> None:
        super().__init__(owner)
        self._levels = [0]
        self._caption = ""

    @property
    def level(self) -> int:
        return self._levels[-1]

    @level.setter
    def level(self, value: int) -> None:
        self._levels.append(value)

    @property
    def caption(self) -> str:
        return self._caption

    @caption.setter
    def caption(self, value: str) -> None:
        self._caption = value.upper()

    def Loaded(self) -> None:
        super().Loaded()
        print("loaded", self.Name, "in", self.Owner.Name)

    def __str__(self) -> str:
        return f"{self._levels} {self._caption}, tag {self.Tag}"

    def __del__(self) -> None:
        print("destroying", self.Name)
