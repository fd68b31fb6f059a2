{ %OPT=-gt }
{$mode objfpc}{$H+}
procedure Peek;
var
  Unset: LongInt;
begin
  WriteLn(HexStr(Unset, 8));
end;

function Forgetful: string;
begin
end;

begin
  Peek;
  WriteLn(Copy(Forgetful, 1, 29));
end.
