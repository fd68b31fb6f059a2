{ %RESULT=201 }
{$R+}
var
  Small: Byte = 254;
begin
  Inc(Small);
  WriteLn(Small);
  Inc(Small);
  WriteLn(Small);
end.
