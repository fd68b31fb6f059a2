{ The heap of a small machine: one list of free blocks in the order of their
  addresses, searched for the first that fits. Neighbours merge when they are
  freed. Memory comes from malloc as it is needed, and is never given back. }

const
  BlockGrain = 8;
  HeapStep = 512;

type
  PBlock = ^TBlock;
  TBlock = record
    { With this header. }
    Size: SizeUInt;
    { A block in use points at itself, to tell it from a stray pointer. }
    Next: PBlock;
  end;

var
  FreeBlocks: PBlock;
  HeapSize: SizeUInt;
  HeapUsed: SizeUInt;
  PeakHeapUsed: SizeUInt;

function BlockAfter(Block: PBlock): PBlock; inline;
begin
  Result := Pointer(Block) + Block^.Size;
end;

procedure MergeWithNext(Block: PBlock);
begin
  if BlockAfter(Block) = Block^.Next then
  begin
    Inc(Block^.Size, Block^.Next^.Size);
    Block^.Next := Block^.Next^.Next;
  end;
end;

procedure AddFreeBlock(Block: PBlock);
var
  Link: ^PBlock;
  Before: PBlock;
begin
  Before := Block;
  Link := @FreeBlocks;
  while (Link^ <> nil) and (PtrUInt(Link^) < PtrUInt(Block)) do
  begin
    Before := Link^;
    Link := @Before^.Next;
  end;
  Block^.Next := Link^;
  Link^ := Block;
  MergeWithNext(Block);
  MergeWithNext(Before);
end;

function TakeFreeBlock(Size: SizeUInt): PBlock;
var
  Link: ^PBlock;
begin
  Link := @FreeBlocks;
  while (Link^ <> nil) and (Link^^.Size < Size) do
    Link := @Link^^.Next;
  Result := Link^;
  if Result = nil then
    Exit;
  Link^ := Result^.Next;
  if Result^.Size > Size then
  begin
    Link^ := Pointer(Result) + Size;
    Link^^.Size := Result^.Size - Size;
    Link^^.Next := Result^.Next;
    Result^.Size := Size;
  end;
end;

function GrowHeap(Size: SizeUInt): Boolean;
var
  Block: PBlock;
begin
  Block := LibcMalloc(Size);
  Result := Block <> nil;
  if not Result then
    Exit;
  Inc(HeapSize, Size);
  Block^.Size := Size;
  AddFreeBlock(Block);
end;

{ When malloc cannot give a whole block, a step may still complete the last free one. }
function FindBlock(Size: SizeUInt): PBlock;
begin
  repeat
    Result := TakeFreeBlock(Size);
  until (Result <> nil) or not (GrowHeap(Align(Size, HeapStep)) or GrowHeap(HeapStep));
end;

function ClaimBlock(Size: SizeUInt): PBlock;
var
  Former: TInterruptState;
begin
  Former := Shield;
  Result := FindBlock(Size);
  if Result <> nil then
  begin
    Result^.Next := Result;
    Inc(HeapUsed, Size);
    if HeapUsed > PeakHeapUsed then
      PeakHeapUsed := HeapUsed;
  end;
  Unshield(Former);
end;

function BlockInUse(P: Pointer): PBlock;
begin
  Result := PBlock(P) - 1;
  if Result^.Next <> Result then
    FailWithCode(204);
end;

function SysGetMem(Size: PtrUInt): Pointer;
var
  Block: PBlock;
begin
  Block := nil;
  if Size < High(SizeInt) then
    Block := ClaimBlock(Align(Size, BlockGrain) + SizeOf(TBlock));
  if Block = nil then
  begin
    if not ReturnNilIfGrowHeapFails then
      FailWithCode(203);
    Exit(nil);
  end;
  Result := Block + 1;
end;

function SysMemSize(P: Pointer): PtrUInt;
begin
  Result := BlockInUse(P)^.Size - SizeOf(TBlock);
end;

function SysAllocMem(Size: PtrUInt): Pointer;
begin
  Result := SysGetMem(Size);
  if Result <> nil then
    FillBytes(Result^, SysMemSize(Result), 0);
end;

function SysFreeMem(P: Pointer): PtrUInt;
var
  Former: TInterruptState;
begin
  if P = nil then
    Exit(0);
  Result := SysMemSize(P);
  Former := Shield;
  Dec(HeapUsed, Result + SizeOf(TBlock));
  AddFreeBlock(PBlock(P) - 1);
  Unshield(Former);
end;

function MoveBlock(Block: Pointer; Size: SizeUInt): Pointer;
begin
  Result := SysGetMem(Size);
  if Result = nil then
    Exit;
  MoveBytes(Block^, Result^, Smaller(SysMemSize(Block), Size));
  SysFreeMem(Block);
end;

function SysGetFPCHeapStatus: TFPCHeapStatus;
begin
  Result.CurrHeapSize := HeapSize;
  Result.CurrHeapUsed := HeapUsed;
  Result.CurrHeapFree := HeapSize - HeapUsed;
  Result.MaxHeapSize := HeapSize;
  Result.MaxHeapUsed := PeakHeapUsed;
end;

{ No thread keeps blocks of its own. }
procedure EmptyBlockCaches; inline;
begin
end;
