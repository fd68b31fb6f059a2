{ The register of blocks: a list in order of age, and a hash table by address, so
  that a wild pointer is known as one without being followed. }

procedure Lock;
begin
  while InterlockedExchange(IsBusy, 1) <> 0 do
    ThreadSwitch;
end;

procedure Unlock;
begin
  InterlockedExchange(IsBusy, 0);
end;

function Content(Block: PBlock): Pointer; inline;
begin
  Result := Pointer(Block) + HeaderSize;
end;

function Notes(Block: PBlock): Pointer;
begin
  Result := Align(Content(Block) + Block^.Size + SizeOf(Guard), SizeOf(QWord));
end;

function IsOverrun(Block: PBlock): Boolean;
begin
  Result := CompareByte((Content(Block) + Block^.Size)^, Guard, SizeOf(Guard)) <> 0;
end;

{ The link that holds the block of P, or else the nil at the end of its bucket. }
function LinkTo(P: Pointer): PPointer;
begin
  Result := @Buckets[(PtrUInt(P) shr 4 xor PtrUInt(P) shr 20) mod BucketCount];
  while (Result^ <> nil) and (Content(Result^) <> P) do
    Result := @PBlock(Result^)^.NextInBucket;
end;

function FindBlock(P: Pointer): PBlock;
begin
  Lock;
  Result := LinkTo(P)^;
  Unlock;
end;

procedure Count(var Tally: TTally; Block: PBlock);
begin
  Inc(Tally.Blocks);
  Inc(Tally.Bytes, Block^.Size);
  Inc(Tally.RoundedBytes, Align(Block^.Size, SizeOf(QWord)));
end;

procedure Enter(Block: PBlock);
begin
  Lock;
  Block^.NextInBucket := nil;
  LinkTo(Content(Block))^ := Block;
  Block^.Older := Newest;
  Block^.Newer := nil;
  if Newest <> nil then
    Newest^.Newer := Block;
  Newest := Block;
  Count(Allocated, Block);
  Unlock;
end;

procedure Unlink(Block: PBlock);
begin
  LinkTo(Content(Block))^ := Block^.NextInBucket;
  if Block^.Older <> nil then
    Block^.Older^.Newer := Block^.Newer;
  if Block^.Newer <> nil then
    Block^.Newer^.Older := Block^.Older
  else
    Newest := Block^.Older;
end;

procedure Release(Block: PBlock);
var
  IsKept: Boolean;
begin
  IsKept := KeepReleased;
  FillChar(Content(Block)^, Block^.Size, FreedFiller);
  Lock;
  Count(Freed, Block);
  Block^.IsFreed := True;
  if not IsKept then
    Unlink(Block);
  Unlock;
  if not IsKept then
    Heap.FreeMem(Block);
end;

{ Nil if all are sound. }
function FirstOverrunBlock: PBlock;
begin
  Lock;
  Result := Newest;
  while (Result <> nil) and not IsOverrun(Result) do
    Result := Result^.Older;
  Unlock;
end;
