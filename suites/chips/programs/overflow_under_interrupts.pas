program OverflowUnderInterrupts;

{$mode objfpc}{$H+}

uses
  SysUtils, Esp;

var
  Ticks, Caught, Round: LongInt;

procedure Tick;
begin
  Inc(Ticks, StrToInt(IntToStr(1)));
end;

procedure Recurse;
begin
  Recurse;
  Inc(Caught, 100);
end;

begin
  StartTimer(100, @Tick);
  for Round := 1 to 20 do
    try
      Recurse;
    except
      on EStackOverflow do
        Inc(Caught);
    end;
  Ticks := 0;
  Delay(2);
  WriteLn(Caught, ' ', Ticks > 0);
end.
