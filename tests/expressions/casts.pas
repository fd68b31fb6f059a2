{ %SKIPTARGET=win64 }
{$mode objfpc}{$H+}
type
  TPair = packed record Low, High: Word end;
  TShade = (Red, Green, Blue);
  TShades = set of TShade;
  TBytes4 = array[0..3] of Byte;
const
  HighOffset = PtrUInt(@TPair(nil^).High);
var
  Number: LongInt = $01020304;
  Ratio: Double = 1.0;
  Money: Currency = 1.5;
  Name: string = 'name';
  Flag: LongBool;
begin
  WriteLn(TPair(Number).High, ' ', TBytes4(Number)[0], ' ', HighOffset);
  TPair(Number).Low := 0;
  WriteLn(Number, ' ', Byte(Number + 300), ' ', ShortInt(200), ' ', Word(-1));
  WriteLn(HexStr(Int64(Ratio), 16), ' ', Int64(Money), ' ', Double(Number):0:1);
  WriteLn(LongInt(TShades([Red, Blue])), ' ',  TShade(2));
  Flag := LongBool(Number);
  WriteLn(Boolean(Number), ' ', Flag = True, ' ', LongInt(LongBool(True)), ' ', Ord(not Flag));
  WriteLn(PChar(Name)[1], ' ', string(PChar(Name) + 2), ' ', PChar('')^ = #0, ' ', Pointer(string('')) = nil);
  WriteLn(Money * 3:0:4, ' ', Money / 7:0:4, ' ', Money * Ratio + 1:0:2);
end.
