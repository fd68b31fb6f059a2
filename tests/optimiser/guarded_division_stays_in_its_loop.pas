{ The division does not change in the loop, but must not move ahead of the test of its divisor. }
{$mode objfpc}
var
  Turns: LongWord;

function Next: LongWord; noinline;
begin
  Inc(Turns);
  Result := Turns;
end;

function FirstAbove(Bound: LongWord): LongWord; noinline;
begin
  repeat
    Result := Next;
  until (Result >= Bound) or (Result >= LongWord(not Bound + 1) mod Bound);
end;

var
  Bound: LongWord;
begin
  for Bound := 0 to 2 do
    WriteLn(FirstAbove(Bound * 1000));
end.
