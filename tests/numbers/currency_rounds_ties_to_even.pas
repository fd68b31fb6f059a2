{ %SKIPTARGET=win64 }
{ Currency is computed in ten-thousandths, so a half of one is exact, and goes to the even side. }
var
  Price, Half, Rate: Currency;
  Factor: Double;
  Count: Integer;
begin
  Half := 0.5;
  Factor := 0.5;
  for Count := 1 to 12 do
  begin
    PInt64(@Price)^ := 1230 * Count + 7;
    WriteLn(Price * Half:0:4, ' ', Price * Factor:0:4, ' ', Price * 0.5:0:4);
  end;
  Price := 1000;
  { A constant becomes a Currency first; a variable does not. }
  Factor := 0.123456;
  WriteLn(Price * 0.123456:0:4, ' ', Price * Factor:0:4);
  Factor := -(Price / 3);
  WriteLn(Factor:0:8);
  Factor := 1000.00001;
  WriteLn(Price = Factor, ' ', Price < Factor);
  Price := 12.34;
  Rate := 0.1234;
  Factor := 100;
  WriteLn(Price / Factor = Rate);
end.
