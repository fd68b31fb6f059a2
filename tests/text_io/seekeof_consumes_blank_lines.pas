{ %SKIPTARGET=embedded }
{ SeekEof leaves the file at the next visible character. }
{$mode objfpc}{$H+}
var
  F: Text;
  Line: string;
  C: Char;
  N: Integer;
begin
  Assign(F, 'seekeof.tmp');
  Rewrite(F);
  WriteLn(F, 'alpha');
  WriteLn(F);
  WriteLn(F, '  beta');
  Close(F);
  Reset(F);
  while not SeekEof(F) do
  begin
    ReadLn(F, Line);
    WriteLn('[', Line, ']');
  end;
  Rewrite(F);
  WriteLn(F, '+ 5');
  WriteLn(F, '- 3');
  Reset(F);
  while not SeekEof(F) do
  begin
    Read(F, C);
    WriteLn(Ord(C));
    if C in ['+', '-'] then
      Read(F, N);
  end;
  Close(F);
  Erase(F);
end.
