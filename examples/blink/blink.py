"""Blinks an LED from the timer's interrupt, and takes commands on the serial port:
a number sets the milliseconds between changes, and 0 turns the LED off.

    wager flash --target=esp32c3 blink.py
"""

from pascal.esp import SetPinMode, StartTimer, StopTimer, TogglePin, WritePin, pmOutput

LED = 2


class Blinker:
    def toggle(self) -> None:
        TogglePin(LED)

    def obey(self, command: str) -> None:
        if not command.isdigit():
            print("not a number of milliseconds:", command)
        elif int(command) == 0:
            StopTimer()
            WritePin(LED, False)
            print("off")
        else:
            StartTimer(int(command) * 1000, self.toggle)
            print("blinking every", int(command), "ms")


SetPinMode(LED, pmOutput)
blinker = Blinker()
blinker.obey("500")
while True:
    blinker.obey(input())
