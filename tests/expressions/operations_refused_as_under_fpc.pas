{$mode objfpc}{$H+}{$R+}
type
  TColour = (Red, Green, Blue);
  TBits = bitpacked record Low, High: 0..3 end;
var
  Warm: Red..Green;
  Bits: TBits;
  Address: Pointer;
  Bytes: PByte;
  Instance: TObject;
  Pair: array[0..1] of Byte;
  List: array of Byte;
  Id: TGuid;
  Ole: OleVariant;
  Stored: file of Byte;
  Letter: Char;
  Preset: Integer = 0;
function Name: string; begin Result := 'ab' end;
procedure Sum(const Items: array of Int64); begin end;
procedure Change(var Value: Variant); begin end;
begin
  List[-1] := 0; { error: outside the range }
  {$R-}
  Warm := Blue; { error: outside the range }
  Name[1] := 'x'; { error: not a variable }
  Address := @Sqrt; { error: has no address }
  Bytes := @Sum; { error: incompatible types }
  Pair := [1, 2, 3]; { error: incompatible types }
  Id := '{00000000-0000-0000-C000-000000000046}'; { error: typed constant }
  Inc(Bits.Low); { error: bit-packed }
  Write(Stored); { error: nothing to write }
  Letter := Input^; { error: expected a pointer }
  Sum(1); { error: the element's type }
  Change(Ole); { error: exactly its parameter's type }
  Copy(Name, 1, 2); { error: expected a statement }
  if Address = Instance then; { error: only after a cast }
  with TBits do; { error: not its type }
  for Letter in 'a' do; { error: something with elements }
  for Preset := 1 to 2 do; { error: no typed constant }
end.
