{ %SKIPTARGET=embedded }
{ Under Linux an integer may lie at any address, with no word of it in the source. }
type
  TPair = record Low, High: LongInt end;
procedure Twice(var Value: Int64);
begin
  Value := Value * 2;
end;
function Sum(Pair: Pointer): LongInt;
begin
  Sum := TPair(Pair^).Low + PLongInt(Pair)[1];
end;
var
  Buffer: array[0..3] of Int64;
  Start: PByte;
begin
  Start := PByte(@Buffer) + 1 + ParamCount;
  PInt64(Start)^ := $300000004;
  Twice(PInt64(Start)^);
  WriteLn(PInt64(Start)^, ' ', Sum(Start));
end.
