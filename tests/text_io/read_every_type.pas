{$mode objfpc}{$H+}
type
  TColour = (Red, Green, Blue);
var
  Signed: SmallInt;
  Unsigned: QWord;
  Fraction: Double;
  Money: Currency;
  Colour: TColour;
  Symbol: Char;
  Tiny: string[3];
  Rest: string;
  Wide: UnicodeString;
  Letters: array[0..3] of Char;
begin
  ReadStr('  -12 18446744073709551615'#10'2.5e1 1.25 BLUE', Signed, Unsigned, Fraction, Money, Colour);
  WriteLn(Signed, ' ', Unsigned, ' ', Fraction:0:1, ' ', Money:0:2, ' ', Colour);
  ReadStr('xabcdefghij', Symbol, Tiny, Letters, Rest);
  WriteLn(Symbol, '|', Tiny, '|', Letters, '|', Rest);
  ReadStr('$10 tail', Signed, Wide);
  WriteLn(Signed, '|', Wide);
  ReadStr('', Signed, Symbol);
  WriteLn(Signed, ' ', Ord(Symbol));
end.
