{ %RESULT=106 }
var
  Number: LongInt;
begin
  WriteLn('before');
  ReadStr('12x', Number);
  WriteLn('after');
end.
