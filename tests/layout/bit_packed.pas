{ Fields and elements of any width keep their values and leave their neighbours alone. }
{$mode objfpc}
type
  TFields = bitpacked record
    Flag: Boolean;
    Small: -4..3;
    Across: 0..1023;
    Whole: Int64;
    Last: 0..2;
  end;
var
  Fields: TFields;
  Fives: bitpacked array[1..9] of -16..15;
  Flags: bitpacked array[0..19] of Boolean;
  I: LongInt;
begin
  Fields.Last := 2;
  Fields.Whole := -123456789012345;
  Fields.Across := 1000;
  Fields.Small := -3;
  Fields.Flag := True;
  Fields.Across := Fields.Across - 1;
  with Fields do
    WriteLn(Flag, ' ', Small, ' ', Across, ' ', Whole, ' ', Last);
  for I := 1 to 9 do
    Fives[I] := I * 3 - 15;
  for I := 1 to 9 do
    Write(Fives[I], ' ');
  for I := 0 to 19 do
    Flags[I] := I mod 3 = 0;
  WriteLn(PByte(@Flags)[0], ' ', PByte(@Flags)[1], ' ', SizeOf(Fives));
end.
