{$mode objfpc}{$H+}
type
  TColour = (Red, Green, Blue);
const
  Samples: array[0..12] of string = ('', '.5', '5.', '-', '1e', '1.e2', '1x', '-Inf', '1.2.3', '0.1',
    '1.7976931348623157e308', '2.2250738585072014E-308', '123456789012345678901234567890.5');
var
  Sample: string;
  Number: Double;
  Money: Currency;
  Colour: TColour;
  Code: Integer;
begin
  for Sample in Samples do
  begin
    Val(Sample, Number, Code);
    WriteLn('[', Sample, '] ', Number, ' ', Code);
  end;
  Val(UnicodeString('12.3456'), Money, Code);
  WriteLn(Money:0:4, ' ', Code);
  Val('GREEN', Colour, Code);
  WriteLn(Colour, ' ', Code);
  Val('Grey', Colour, Code);
  WriteLn(Code);
end.
