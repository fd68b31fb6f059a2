# Python overrides a Pascal class's constructor and methods, and catches its exceptions.
from pascal.vehicles import EStalled, High, TestDrive, TVehicle


class Truck(TVehicle):
    def __init__(self, wheels: int) -> None:
        super().__init__(wheels * 2)
        self.cargo = ["sand", "bricks"]

    def Sound(self) -> str:
        return f"{super().Sound().upper()} with {' and '.join(self.cargo)}"

    def __del__(self) -> None:
        print("scrapped", self.Wheels)


TestDrive(Truck)
truck = Truck(3)
truck.Gear = High
truck.cargo.pop()
for speed in [30, 2, 2**40]:
    try:
        truck.Drive(speed)
    except EStalled as error:
        print("stalled at", error.Speed, truck.Gear == High)
    except OverflowError:
        print("too fast for an Integer")
truck.Free()
