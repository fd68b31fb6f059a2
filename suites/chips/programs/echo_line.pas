program EchoLine;
var
  Line: string;
begin
  ReadLn(Line);
  WriteLn('<', Line, '>');
end.
