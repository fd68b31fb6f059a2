{$mode objfpc}
const
  Halves = Hi($1234) + Lo($1234);
  Swapped = Swap($1234);
  Square = Sqr(100000);
  Letter = Chr(Ord('a') + Abs(-2));
  IsOdd = Odd(7);
  Rotated = RolByte(Byte($81), 1) + RorWord(Word(1));
  Shifted = SarLongInt(-64, 3);
  Bits = PopCnt(Word($F0F0)) + BsrDWord(1024) + BsfByte(8);
  Whole = Trunc(-2.7) + Round(2.5) + Round(3.5);
  Turn = 2 * Pi;
  Root = Sqrt(2);
  Growth = Exp(1);
  Digits = Ln(10);
  Wave = Sin(1) + Cos(10);
  Angle = ArcTan(-3);
  Parts = Int(2.75) - Frac(2.75);
var
  Table: array[0..Sqr(3) - Length('abc')] of Byte;
begin
  WriteLn(Halves, ' ', Swapped, ' ', Square, ' ', Letter, ' ', IsOdd, ' ', Rotated, ' ', Shifted);
  WriteLn(Bits, ' ', Whole, ' ', SizeOf(Table), ' ', Succ(255), ' ', Pred(0));
  WriteLn(Turn:0:15, ' ', Root:0:15, ' ', Growth:0:15, ' ', Digits:0:15);
  WriteLn(Wave:0:15, ' ', Angle:0:15, ' ', Parts:0:2);
end.
