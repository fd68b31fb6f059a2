{$mode objfpc}
procedure ShowTail(const Values: array of Integer);
var
  Value: Integer;
begin
  for Value in Values[1..High(Values)] do
    Write(Value, ' ');
  WriteLn;
end;

var
  Numbers: array of Integer;
  Value: Integer;
begin
  ShowTail([1, 2, 3]);
  Numbers := [4, 5, 6, 7];
  for Value in Numbers[1..2] do
    Write(Value, ' ');
  WriteLn;
end.
