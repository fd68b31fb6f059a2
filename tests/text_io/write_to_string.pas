{$mode objfpc}{$H+}
var
  Long: string;
  Short: string[6];
  Wide: UnicodeString;
begin
  WriteStr(Long, 1, ' and ', 2.5:0:2, True:6);
  WriteStr(Long, '[', Long, ']');
  WriteStr(Short, 'cut ', 12345);
  WriteStr(Wide, 'wide', 7:3);
  WriteLn(Long, Short, Wide);
  WriteStr(Long, 'x':1000, 'y');
  WriteLn(Length(Long), Copy(Long, 999, 5));
end.
