{ A for loop stops at the last value of its counter's type, and case handles wide ranges. }
{$mode objfpc}
var
  Small: Byte;
  Signed: ShortInt;
  Count, N: LongInt;
begin
  Count := 0;
  for Small := 250 to 255 do
    Inc(Count);
  for Signed := -126 downto -128 do
    Inc(Count, 10);
  for Small := Count to 3 do
    Count := -1;
  WriteLn(Count);
  for N := -2 to 2 do
    case N * 1000 of
      Low(LongInt)..-1001: Write('far ');
      -1000, 1..3: Write('near ');
      900..1100: Write('band ');
    else
      Write('other ');
    end;
  WriteLn;
end.
