{$mode objfpc}
type
  TColour = (Red, Green);
var
  Tiny: string[3];
  Long: AnsiString;
  Wide: UnicodeString;
  Letters: array[0..7] of Char;
  Half: Double = 0.5;
begin
  Str(123456, Tiny);
  Str(Half:6:2, Long);
  Str(High(QWord), Wide);
  Str(-7:4, Letters);
  WriteLn(Tiny, '|', Long, '|', Wide, '|', Letters);
  Str(Green:7, Long);
  Str(True, Wide);
  WriteLn(Long, '|', Wide);
  WriteLn(HexStr(LongInt(-1), 10), ' ', BinStr(5, 6), ' ', OctStr(Int64(64), 4));
end.
