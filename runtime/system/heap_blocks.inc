{ The built-in heap. Each thread caches free small blocks by size class, and
  keeps those that it frees whichever thread allocated them. Other blocks come
  from the platform, behind a header; so do all blocks when there is no arena. }

const
  { No request this large can be met, and below it sizes do not overflow. }
  MaxBlockSize = High(SizeInt) - 4096;
  { The platform may keep so much of what large blocks have freed, and more while many are in use. }
  SpareLargeBytes = 16 * 1024 * 1024;
  { Until a thread has fetched so many batches they are small, as many threads use little memory. }
  FrugalRefills = 256;

type
  PBlockCache = ^TBlockCache;
  TBlockCache = record
    Blocks: PFreeBlock;
    { How many more blocks may be freed than allocated before some are given back. }
    Room: SizeInt;
  end;

  PLargeHeader = ^TLargeHeader;
  TLargeHeader = record
    Size: SizeUInt;
    { The complement of Size, to tell a block from a stray pointer. }
    Check: SizeUInt;
  end;

var
  LargeBytes: SizeInt;
  { The most that LargeBytes has been since the platform last gave memory back. }
  LargeBytesHeld: SizeInt;
  PeakHeapSize: SizeInt;
  PeakHeapUsed: SizeInt;

threadvar
  BlockCaches: array[0..SizeClassCount - 1] of TBlockCache;
  RefillCount: SizeUInt;
  IsShedding: Boolean;
  { Threads add to LargeBytes in lumps, so that they do not contend for it. }
  UncountedBytes: SizeInt;

{ ---- Large blocks ---- }

function OutOfMemory: Pointer;
begin
  if not ReturnNilIfGrowHeapFails then
    FailWithCode(203);
  Result := nil;
end;

function LargeHeaderOf(Block: Pointer): PLargeHeader;
begin
  Result := PLargeHeader(Block) - 1;
  if Result^.Check <> not Result^.Size then
    FailWithCode(204);
end;

procedure NotePeaks(Used: SizeInt);
begin
  if Used > PeakHeapUsed then
    PeakHeapUsed := Used;
  if ResidentArenaBytes + LargeBytes > PeakHeapSize then
    PeakHeapSize := ResidentArenaBytes + LargeBytes;
end;

procedure SettleLargeBytes;
var
  Total: SizeInt;
begin
  Total := AtomicAdd(LargeBytes, UncountedBytes) + UncountedBytes;
  UncountedBytes := 0;
  NotePeaks(SmallBytesOut + Total);
  if LargeBytesHeld - Total > SpareLargeBytes + Abs(Total) then
    PlatformTrim
  else if Total <= LargeBytesHeld then
    Exit;
  LargeBytesHeld := Total;
end;

procedure CountLargeBytes(Change: SizeInt); inline;
begin
  Inc(UncountedBytes, Change);
  if Abs(UncountedBytes) > MaxSmallSize then
    SettleLargeBytes;
end;

function StampLarge(Header: PLargeHeader; Size, FormerSize: SizeUInt): Pointer;
begin
  if Header = nil then
    Exit(OutOfMemory);
  Header^.Size := Size;
  Header^.Check := not Size;
  CountLargeBytes(SizeInt(Size) - SizeInt(FormerSize));
  Result := Header + 1;
end;

function AllocateLarge(Size: SizeUInt; Zeroed: Boolean): Pointer; noinline;
begin
  if Size > MaxBlockSize then
    Exit(OutOfMemory);
  Size := Align(Size, BlockGrain);
  Result := StampLarge(PlatformAllocate(Size + SizeOf(TLargeHeader), Zeroed), Size, 0);
end;

function ResizeLarge(Block: Pointer; Size: SizeUInt): Pointer;
var
  Header: PLargeHeader;
  FormerSize: SizeUInt;
begin
  if Size > MaxBlockSize then
    Exit(OutOfMemory);
  Header := LargeHeaderOf(Block);
  FormerSize := Header^.Size;
  Size := Align(Size, BlockGrain);
  Result := StampLarge(PlatformResize(Header, Size + SizeOf(TLargeHeader)), Size, FormerSize);
end;

function FreeLarge(Block: Pointer): SizeUInt; noinline;
var
  Header: PLargeHeader;
begin
  Header := LargeHeaderOf(Block);
  Result := Header^.Size;
  Header^.Check := 0;
  PlatformFree(Header);
  CountLargeBytes(-SizeInt(Result));
end;

{ ---- Small blocks ---- }

function RefillAndAllocate(SizeClass: SizeUInt): Pointer; noinline;
var
  Wanted: SizeInt;
begin
  MeetThread;
  { Meeting the thread may have allocated. }
  if BlockCaches[SizeClass].Blocks <> nil then
    Exit(SysGetMem(SizeOfClass(SizeClass)));
  Wanted := BatchCount(SizeClass);
  if RefillCount < FrugalRefills then
    Wanted := Wanted div 16 + 1;
  Inc(RefillCount);
  Result := TakeBlocks(SizeClass, Wanted);
  if Result = nil then
    Exit(AllocateLarge(SizeOfClass(SizeClass), False));
  BlockCaches[SizeClass].Blocks := PFreeBlock(Result)^.Next;
  BlockCaches[SizeClass].Room := 2 * BatchCount(SizeClass);
  NotePeaks(SmallBytesOut + LargeBytes);
end;

function AllocateSmall(SizeClass: SizeUInt): Pointer; inline;
var
  Cache: PBlockCache;
begin
  Cache := @BlockCaches[SizeClass];
  Result := Cache^.Blocks;
  if Rarely(Result = nil) then
    Exit(RefillAndAllocate(SizeClass));
  Cache^.Blocks := PFreeBlock(Result)^.Next;
  Prefetch(Cache^.Blocks^);
  Inc(Cache^.Room);
end;

procedure EmptyBlockCaches;
var
  SizeClass: SizeInt;
begin
  for SizeClass := 0 to SizeClassCount - 1 do
    if BlockCaches[SizeClass].Blocks <> nil then
      ReturnBlocks(SizeClass, BlockCaches[SizeClass].Blocks, High(SizeInt));
  FillBytes(BlockCaches, SizeOf(BlockCaches), 0);
  SettleLargeBytes;
end;

{ Whether the pages in use are nearly empty, as when much is freed in no order. }
function HeapIsSparse: Boolean; inline;
begin
  Result := (UsedPageCount - SparePages) * (HeapPageSize div 8) > SmallBytesOut;
end;

{ In a sparse heap each cached block may keep a whole page from the system, so hardly any are cached. }
procedure TrimCache(SizeClass: SizeUInt); noinline;
var
  Cache: PBlockCache;
  WasShedding: Boolean;
begin
  MeetThread;
  WasShedding := IsShedding;
  IsShedding := HeapIsSparse;
  Cache := @BlockCaches[SizeClass];
  Cache^.Room := 2 * BatchCount(SizeClass);
  Cache^.Blocks := ReturnBlocks(SizeClass, Cache^.Blocks, Cache^.Room + 1);
  if not IsShedding then
    Exit;
  Cache^.Room := SmallestBatch;
  if not WasShedding then
    EmptyBlockCaches;
end;

procedure FreeSmall(Block: PFreeBlock; SizeClass: SizeUInt); inline;
var
  Cache: PBlockCache;
begin
  Cache := @BlockCaches[SizeClass];
  Block^.Next := Cache^.Blocks;
  Cache^.Blocks := Block;
  Dec(Cache^.Room);
  if Rarely(Cache^.Room < 0) then
    TrimCache(SizeClass);
end;

function ClassOfBlock(Block: Pointer): SizeUInt; inline;
begin
  Result := ClassOfPage[ArenaOffset(Block) shr HeapPageShift];
end;

function CachedBytes: SizeInt;
var
  SizeClass: SizeInt;
  Block: PFreeBlock;
begin
  Result := 0;
  for SizeClass := 0 to SizeClassCount - 1 do
  begin
    Block := BlockCaches[SizeClass].Blocks;
    while Block <> nil do
    begin
      Inc(Result, SizeOfClass(SizeClass));
      Block := Block^.Next;
    end;
  end;
end;

{ ---- The built-in manager's routines ---- }

function IsSmall(Size: SizeUInt): Boolean; inline;
begin
  Result := (Size <= MaxSmallSize) and (ArenaLimit > 0);
end;

function SysGetMem(Size: PtrUInt): Pointer; noinline;
begin
  if Size = 0 then
    Size := 1;
  if IsSmall(Size) then
    Result := AllocateSmall(ClassOfSize(Size))
  else
    Result := AllocateLarge(Size, False);
end;

function SysAllocMem(Size: PtrUInt): Pointer; noinline;
begin
  if Size > MaxSmallSize then
    Exit(AllocateLarge(Size, True));
  Result := SysGetMem(Size);
  if Result <> nil then
    FillBytes(Result^, SysMemSize(Result), 0);
end;

function SysMemSize(P: Pointer): PtrUInt;
begin
  if ArenaOffset(P) < ArenaSize then
    Result := SizeOfClass(ClassOfBlock(P))
  else
    Result := LargeHeaderOf(P)^.Size;
end;

function SysFreeMem(P: Pointer): PtrUInt; noinline;
begin
  if P = nil then
    Exit(0);
  if ArenaOffset(P) >= ArenaSize then
    Exit(FreeLarge(P));
  Result := SizeOfClass(ClassOfBlock(P));
  FreeSmall(P, ClassOfBlock(P));
end;

function MoveBlock(Block: Pointer; Size: SizeUInt): Pointer;
var
  Capacity: SizeUInt;
begin
  Capacity := SysMemSize(Block);
  { A block that grows a little is likely to grow again. }
  if (Size > Capacity) and (Size - Capacity < Capacity div 4) then
    Size := Capacity + Capacity div 4;
  if not IsSmall(Size) and (ArenaOffset(Block) >= ArenaSize) then
    Exit(ResizeLarge(Block, Size));
  Result := SysGetMem(Size);
  if Result = nil then
    Exit;
  MoveBytes(Block^, Result^, Smaller(Capacity, Size));
  SysFreeMem(Block);
end;

{ The figures are the whole process's. Blocks that other threads have cached count as used. }
function SysGetFPCHeapStatus: TFPCHeapStatus;
begin
  SettleLargeBytes;
  Result.CurrHeapSize := ResidentArenaBytes + LargeBytes;
  Result.CurrHeapUsed := SmallBytesOut - CachedBytes + LargeBytes;
  Result.CurrHeapFree := Result.CurrHeapSize - Result.CurrHeapUsed;
  NotePeaks(Result.CurrHeapUsed);
  Result.MaxHeapSize := PeakHeapSize;
  Result.MaxHeapUsed := PeakHeapUsed;
end;
