{ %SKIPTARGET=embedded }
{ The large frame of a routine is not merged into that of its caller. }
{$mode objfpc}

procedure Huge(Index: Integer);
var
  Room: array[0..40000000] of Byte;
begin
  FillChar(Room, Index + 2, 1);
  WriteLn(Room[Index + 1]);
end;

begin
  if ParamCount = 9 then
    Huge(ParamCount);
  WriteLn('done');
end.
