{ Blinks an LED from the timer's interrupt, and takes commands on the serial port:
  a number sets the milliseconds between changes, and 0 turns the LED off.

    wager flash --target=esp32c3 blink.pas }
program Blink;

{$mode objfpc}{$H+}

uses
  Esp;

const
  Led = 2;

procedure Toggle;
begin
  TogglePin(Led);
end;

procedure Obey(const Command: string);
var
  Interval, Mistake: LongInt;
begin
  Val(Command, Interval, Mistake);
  if (Mistake <> 0) or (Interval < 0) then
    WriteLn('not a number of milliseconds: ', Command)
  else if Interval = 0 then
  begin
    StopTimer;
    WritePin(Led, False);
    WriteLn('off');
  end
  else
  begin
    StartTimer(Int64(Interval) * 1000, @Toggle);
    WriteLn('blinking every ', Interval, ' ms');
  end;
end;

var
  Command: string = '500';
begin
  SetPinMode(Led, pmOutput);
  repeat
    Obey(Command);
    ReadLn(Command);
  until False;
end.
