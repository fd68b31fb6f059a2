{ Blocks of every size hold what was asked, keep apart, and keep their content when they grow. }
program block_sizes;

{$mode objfpc}

const
  Count = 2000;

var
  Blocks: array[1..Count] of PByte;
  I, Faults: Integer;
  Used: PtrUInt;

function SizeAt(Index: Integer): Integer;
begin
  Result := Index * 10 + Index mod 7;
end;

procedure Check(Index, Size: Integer);
begin
  if (MemSize(Blocks[Index]) < Size) or (Blocks[Index][0] <> Byte(Index))
    or (Blocks[Index][SizeAt(Index) - 1] <> Byte(Index)) then
    Inc(Faults);
end;

begin
  Used := GetFPCHeapStatus.CurrHeapUsed;
  for I := 1 to Count do
  begin
    Blocks[I] := AllocMem(SizeAt(I));
    if Blocks[I][SizeAt(I) - 1] <> 0 then
      Inc(Faults);
    FillChar(Blocks[I]^, SizeAt(I), Byte(I));
  end;
  for I := 1 to Count do
  begin
    Check(I, SizeAt(I));
    ReAllocMem(Blocks[I], SizeAt(I) * 3 div 2);
  end;
  for I := 1 to Count do
  begin
    Check(I, SizeAt(I) * 3 div 2);
    FreeMem(Blocks[I]);
  end;
  WriteLn(Faults, ' faults, ', GetFPCHeapStatus.CurrHeapUsed - Used, ' bytes left');
end.
