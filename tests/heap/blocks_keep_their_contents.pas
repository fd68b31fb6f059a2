program BlocksKeepTheirContents;
{$mode objfpc}

const
  Count = 3000;

var
  Blocks: array[1..Count] of PByte;
  Sizes: array[1..Count] of SizeInt;
  Damaged, Dirty: Integer;

procedure Resize(Slot: Integer; Size: SizeInt);
var
  I: SizeInt;
begin
  ReAllocMem(Blocks[Slot], Size);
  for I := 0 to Size - 1 do
    if I >= Sizes[Slot] then
      Blocks[Slot][I] := Byte(Slot + I)
    else if Blocks[Slot][I] <> Byte(Slot + I) then
      Inc(Damaged);
  if (Size > 0) and (SizeInt(MemSize(Blocks[Slot])) < Size) then
    Inc(Damaged);
  Sizes[Slot] := Size;
end;

var
  Before: PtrUInt;
  Pass, Slot: Integer;
  Zeroed: PByte;

begin
  Before := GetFPCHeapStatus.CurrHeapUsed;
  for Pass := 1 to 6 do
    for Slot := 1 to Count do
      Resize(Slot, Slot * Pass * 37 mod 1500);
  WriteLn(GetFPCHeapStatus.CurrHeapUsed > Before + 1000000);
  for Slot := 1 to Count do
    Resize(Slot, 0);
  WriteLn(Damaged, ' ', Blocks[1] = nil, ' ', GetFPCHeapStatus.CurrHeapUsed = Before);
  for Slot := 1 to Count do
  begin
    Zeroed := AllocMem(Slot);
    if Zeroed[Slot - 1] <> 0 then
      Inc(Dirty);
    FillChar(Zeroed^, Slot, $FF);
    FreeMem(Zeroed);
  end;
  WriteLn(Dirty);
  ReturnNilIfGrowHeapFails := True;
  WriteLn(GetMem(High(SizeUInt) - 100000) = nil);
end.
