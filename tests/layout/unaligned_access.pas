{ Unaligned works where the processor would fault, and so do the fields of a packed record. }
type
  TPacket = packed record Tag: Byte; Size: Int64; Ratio: Double end;
var
  Buffer: array[0..3] of Int64;
  Packet: ^TPacket;
  Start: PByte;
  Offset: Integer;
begin
  for Offset := 1 to 3 do
  begin
    Start := PByte(@Buffer) + Offset + ParamCount;
    Unaligned(PInt64(Start)^) := $0102030405060708;
    Unaligned(PDouble(Start + 8)^) := Offset / 2;
    Inc(Unaligned(PLongWord(Start)^));
    Write(HexStr(Unaligned(PInt64(Start)^), 16), ' ', Unaligned(PWord(Start + 2)^), ' ');
    Packet := Pointer(Start - 1);
    WriteLn(Packet^.Size and $FF, ' ', Packet^.Ratio:0:1);
  end;
end.
