{ %TARGET=linux }
{ %CPU=x86_64,i386 }
{ Load, free, then load something of another shape. }
{$mode objfpc}{$H+}
function Megabytes(const Key: string): Int64;
var
  F: Text;
  Line: string;
begin
  Result := 0;
  Assign(F, '/proc/self/status');
  Reset(F);
  while not Eof(F) do
  begin
    ReadLn(F, Line);
    if Pos(Key, Line) = 1 then
      ReadStr(Copy(Line, Length(Key) + 1, 99), Result);
  end;
  Close(F);
  Result := Result div 1024;
end;

var
  Lines: array of string;
  Images: array of array of Byte;
  I: Integer;
begin
  SetLength(Lines, 1000000);
  for I := 0 to High(Lines) do
    Lines[I] := StringOfChar('x', 60);
  Lines := nil;
  WriteLn('under 20 MB once freed: ', Megabytes('VmRSS:') < 20);
  SetLength(Images, 1000, 100000);
  for I := 0 to High(Images) do
    FillChar(Images[I][0], 100000, 1);
  WriteLn('peak under 140 MB: ', Megabytes('VmHWM:') < 140);
  Lines := [StringOfChar('x', 100000)];
  Images := nil;
  WriteLn('large blocks go back too: ', Megabytes('VmRSS:') < 30);
  SetLength(Lines, 500000);
  for I := 0 to High(Lines) do
    Lines[Int64(I) * 7919 mod Length(Lines)] := StringOfChar('x', 1 + Random(300));
  Lines := nil;
  WriteLn('and small ones that are freed in no order: ', Megabytes('VmRSS:') < 30);
end.
