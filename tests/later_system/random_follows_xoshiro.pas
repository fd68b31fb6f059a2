{ %OPT=--fpc-source=main }
{$mode objfpc}
var
  I: Integer;
  Sum: QWord;
  Fraction: Double;
begin
  WriteLn(Random(1000), ' ', Random(1000), ' ', RandSeed);
  RandSeed := 42;
  WriteLn(Random(100), ' ', Random(-100), ' ', Random(0), ' ', Random(-1), ' ', Random(Low(LongInt)));
  WriteLn(Random(Int64(100)), ' ', Random(High(Int64)), ' ', Random(Low(Int64)), ' ', Random(Int64(1) shl 40));
  RandSeed := 42;
  WriteLn(Random(100));
  { These limits reject many draws, and some fractions need a third. }
  Sum := 0;
  for I := 1 to 30000 do
  begin
    Sum := RolQWord(Sum, 5) xor QWord(Random(1500000000));
    Sum := Sum xor QWord(Random(Int64(7000000000000000000)));
    Fraction := Random;
    Sum := Sum xor PQWord(@Fraction)^;
  end;
  WriteLn(HexStr(Sum, 16));
end.
