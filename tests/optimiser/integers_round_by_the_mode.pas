{ %CPU=x86_64,i386 }
{ An integer that a real cannot hold is rounded by the mode that is in force at its statement. }
{$mode objfpc}
uses Math;

procedure Convert(Value: LongInt);
var
  Down, Up: Single;
begin
  SetRoundMode(rmDown);
  Down := Value;
  SetRoundMode(rmUp);
  Up := Value;
  SetRoundMode(rmNearest);
  WriteLn(Trunc(Down) - Value, ' ', Trunc(Up) - Value);
end;

begin
  Convert(16777217);
  Convert(16777217 + ParamCount);
end.
