{$mode objfpc}
const
  Folded: array[0..8] of Double = (Sin(1), Cos(100), Ln(10), Exp(-2.5), ArcTan(7), Sqrt(2), Frac(-2.75),
    Int(-2.75), Sqr(Pi));
  Whole = Round(2.5) + Round(3.5) + Trunc(-1.9);
var
  Number: Double;
  Narrow: Single = 2;
  Money: Currency = -2.5;
  Count: Integer = 2;
begin
  for Number in Folded do
    WriteLn(Number);
  WriteLn(Whole);
  Number := 2.5;
  WriteLn(Sin(Number):0:12, ' ', Cos(Number):0:12, ' ', Ln(Number):0:12, ' ', Exp(Number):0:12, ' ',
    ArcTan(Number):0:12);
  WriteLn(Sqrt(Number), Sqrt(Narrow), Sqr(Number), Abs(-Narrow), Sqrt(Count):16:12);
  WriteLn(Round(Number), ' ', Round(Number + 1), ' ', Trunc(-Number), ' ', Round(Money), ' ',
    Abs(Money):0:2, ' ', Frac(Number):0:2, ' ', Int(Number):0:2);
  with TDoubleRec(Number) do
    WriteLn(Sign, ' ', Exponent, ' ', HexStr(Mantissa(True), 14), ' ', SpecialType);
end.
