{ The module's file that is mapped, in whichever format. }

type
  TBytes = record
    Start, Stop: PByte;
  end;

var
  Image: PByte;
  ImageSize: SizeInt;
  { How far the module lies from the addresses in its file. }
  ImageBias: PtrUInt;
  ImageIsProgram: Boolean;

function ImageChecksum: LongWord;
const
  Polynomial = $EDB88320;
var
  Table: array[Byte] of LongWord;
  Index, Bit: SizeInt;
begin
  for Index := 0 to High(Table) do
  begin
    Table[Index] := Index;
    for Bit := 1 to 8 do
      Table[Index] := Table[Index] shr 1 xor Polynomial * (Table[Index] and 1);
  end;
  Result := High(LongWord);
  for Index := 0 to ImageSize - 1 do
    Result := Result shr 8 xor Table[Byte(Result) xor Image[Index]];
  Result := not Result;
end;
