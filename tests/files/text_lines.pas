{ %SKIPTARGET=embedded }
{$mode objfpc}{$H+}
var
  F: TextFile;
  Line: string;
  Number, Sum: Integer;
begin
  AssignFile(F, ParamStr(0) + '.txt');
  Rewrite(F);
  Write(F, 'unix'#10'dos'#13#10'mac'#13#10#10, 'x':600, #13);
  CloseFile(F);
  Append(F);
  WriteLn(F, '1 2 3  ');
  Write(F, '4 5'#10'  '#10);
  CloseFile(F);
  Reset(F);
  for Number := 1 to 5 do
  begin
    ReadLn(F, Line);
    WriteLn(Length(Line), ' ', Eoln(F));
  end;
  Sum := 0;
  while not SeekEof(F) do
  begin
    while not SeekEoln(F) do
    begin
      Read(F, Number);
      Inc(Sum, Number);
    end;
    ReadLn(F);
    WriteLn(Sum);
  end;
  CloseFile(F);
  Erase(F);
end.
