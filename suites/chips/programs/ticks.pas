{ The timer's handler toggles a pin while the program computes, and then while it waits. }
program Ticks;
{$mode objfpc}
uses
  Esp;
const
  Lamp = 4;

procedure Toggle;
begin
  TogglePin(Lamp);
end;

function Fibonacci(Index: LongInt): LongInt;
begin
  if Index < 2 then
    Exit(Index);
  Result := Fibonacci(Index - 1) + Fibonacci(Index - 2);
end;

begin
  SetPinMode(Lamp, pmOutput);
  StartTimer(1000, @Toggle);
  WriteLn(Fibonacci(21));
  Delay(50);
end.
