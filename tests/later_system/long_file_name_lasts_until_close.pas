{ %OPT=--fpc-source=main }
{ %TARGET=linux }
{$mode objfpc}{$H+}
var
  Path, Line: string;
  Lines: Text;
  Bytes: file;
begin
  Path := StringOfChar('d', 200);
  MkDir(Path);
  Path := Path + '/' + StringOfChar('f', 200);
  Assign(Lines, Path);
  Rewrite(Lines);
  WriteLn(Length(GetFullName(Lines)));
  WriteLn(Lines, 'kept');
  Close(Lines);
  WriteLn(Length(GetFullName(Lines)));
  Assign(Bytes, Path);
  Reset(Bytes, 1);
  WriteLn(FileSize(Bytes), ' ', GetFullName(Bytes) = UnicodeString(Path));
  Close(Bytes);
  Assign(Lines, Path);
  Reset(Lines);
  ReadLn(Lines, Line);
  Close(Lines);
  WriteLn(Line);
end.
