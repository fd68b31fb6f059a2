{ A table-driven CRC-32, in which each step waits for the load of the step before. }
program checksum;

var
  Table: array[Byte] of LongWord;
  Crc: LongWord;
  I, Bit: LongInt;
begin
  for I := Low(Table) to High(Table) do
  begin
    Crc := I;
    for Bit := 1 to 8 do
      Crc := (Crc shr 1) xor ($EDB88320 * (Crc and 1));
    Table[I] := Crc;
  end;
  for I := 1 to 150000000 do
    Crc := Table[Byte(Crc xor LongWord(I))] xor (Crc shr 8);
  WriteLn(HexStr(Crc, 8));
end.
