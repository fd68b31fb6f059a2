"""The random number generator, which gives the same numbers in every run."""

import random

from ..registers import Device, Port, Register


class Noise(Device):
    def __init__(self, *addresses: int) -> None:
        self.addresses = addresses
        self.source = random.Random(0)

    def registers(self) -> dict[int, Register]:
        return dict.fromkeys(self.addresses, Port(lambda: self.source.getrandbits(32)))
