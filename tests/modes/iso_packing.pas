{$mode iso}
program Packing(Output);
type
  Digit = 0..9;
var
  Plain: array[1..8] of Digit;
  Tight: packed array[0..3] of Digit;
  Index: Integer;
begin
  for Index := 1 to 8 do
    Plain[Index] := Index;
  Pack(Plain, 5, Tight);
  Unpack(Tight, Plain, 1);
  for Index := 1 to 8 do
    Write(Plain[Index]:2);
  WriteLn(SizeOf(Tight):2, BitSizeOf(Tight[1]):2)
end.
