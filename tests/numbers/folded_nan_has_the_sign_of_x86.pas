{ %CPU=x86_64 }
const
  NotANumber = 0.0 / 0.0;
var
  Value: Double;
begin
  Value := NotANumber;
  WriteLn(HexStr(PQWord(@Value)^, 16));
  Value := -NotANumber;
  WriteLn(HexStr(PQWord(@Value)^, 16));
end.
