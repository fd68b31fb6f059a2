{ The store of small blocks that all threads share.

  Small blocks have no header. They lie in the arena, in pages that each hold
  one size class, so an address tells a block's size. Threads take blocks and
  give them back in batches, under one lock. A page whose blocks have all come
  back is free for any class, and is cut afresh, in the order of its addresses. }

const
  BlockGrain = 16;
  { Sizes go up in steps of one grain for so many classes, and then in four steps to each doubling. }
  FineClassCount = 64;
  MaxFineSize = FineClassCount * BlockGrain;
  SizeClassCount = FineClassCount + 16;
  MaxSmallSize = 16 * MaxFineSize;
  BatchBytes = 8 * 1024;
  SmallestBatch = 4;

type
  TSizeClass = record
    Partial: PHeapPage;
    { The page that new blocks are being cut from. }
    Fresh: PHeapPage;
  end;

var
  ClassOfPage: array[0..ArenaPageLimit - 1] of Byte;
  SizeClasses: array[0..SizeClassCount - 1] of TSizeClass;
  { In blocks that threads hold, whether in use or cached. }
  SmallBytesOut: SizeInt;

function SizeOfFineClass(SizeClass: SizeUInt): SizeUInt; inline;
begin
  Result := (SizeClass + 1) * BlockGrain;
end;

function SizeOfClass(SizeClass: SizeUInt): SizeUInt; inline;
var
  Step: SizeUInt;
begin
  if not Rarely(SizeClass >= FineClassCount) then
    Exit(SizeOfFineClass(SizeClass));
  Step := SizeClass - FineClassCount;
  Result := (5 + Step mod 4) * (MaxFineSize div 4) shl (Step div 4);
end;

{ No less than FineClassCount for a size that no such class holds, or for zero. }
function FineClassOfSize(Size: SizeUInt): SizeUInt; inline;
begin
  Result := SizeUInt(Size - 1) div BlockGrain;
end;

function ClassOfSize(Size: SizeUInt): SizeUInt; inline;
var
  Quarters, Doublings: SizeUInt;
begin
  if Size <= MaxFineSize then
    Exit(FineClassOfSize(Size));
  Quarters := (Size - 1) div (MaxFineSize div 4);
  Doublings := BsrDWord(Quarters div 4);
  Result := FineClassCount + 4 * Doublings + (Quarters shr Doublings) mod 4;
end;

function BatchCount(SizeClass: SizeUInt): SizeInt; inline;
begin
  Result := BatchBytes div LongWord(SizeOfClass(SizeClass));
  if Result < SmallestBatch then
    Result := SmallestBatch;
end;

{ Gathers blocks that have come back, those of a page at a time, and returns their number. }
function TakeReturnedBlocks(SizeClass: SizeUInt; Wanted: SizeInt; out Blocks: PFreeBlock): SizeInt;
var
  Page: PHeapPage;
begin
  Result := 0;
  Blocks := nil;
  while (Result < Wanted) and (SizeClasses[SizeClass].Partial <> nil) do
  begin
    Page := SizeClasses[SizeClass].Partial;
    UnlinkPage(SizeClasses[SizeClass].Partial, Page);
    Page^.Last^.Next := Blocks;
    Blocks := Page^.First;
    Inc(Result, Page^.Returned);
    Page^.First := nil;
    Page^.Returned := 0;
  end;
end;

{ Cuts up to Wanted adjacent blocks, and returns their number. }
function CutBlocks(SizeClass: SizeUInt; Wanted: SizeInt; out Start: Pointer): SizeInt;
var
  Page: PHeapPage;
  Size, Capacity: LongInt;
begin
  Size := SizeOfClass(SizeClass);
  Capacity := LongWord(HeapPageSize) div LongWord(Size);
  Page := SizeClasses[SizeClass].Fresh;
  if (Page = nil) or (Page^.Cut = Capacity) then
    Page := TakePage;
  SizeClasses[SizeClass].Fresh := Page;
  if Page = nil then
    Exit(0);
  ClassOfPage[PageNumber(Page)] := SizeClass;
  Start := PageStart(Page) + Page^.Cut * Size;
  Result := Smaller(Wanted, Capacity - Page^.Cut);
  Inc(Page^.Cut, Result);
end;

function LinkBlocks(Start: Pointer; Size, Count: SizeInt): PFreeBlock;
var
  I: SizeInt;
begin
  Result := Start;
  for I := 2 to Count do
  begin
    PFreeBlock(Start)^.Next := Start + Size;
    Inc(Start, Size);
  end;
  PFreeBlock(Start)^.Next := nil;
end;

{ A list of about Wanted free blocks, or nil when the arena is full. }
function TakeBlocks(SizeClass: SizeUInt; Wanted: SizeInt): PFreeBlock;
var
  Count: SizeInt;
  Start: Pointer;
begin
  Start := nil;
  AcquireSpinLock(HeapLock);
  Count := TakeReturnedBlocks(SizeClass, (Wanted + 1) div 2, Result);
  if Count = 0 then
    Count := CutBlocks(SizeClass, Wanted, Start);
  Inc(SmallBytesOut, Count * SizeInt(SizeOfClass(SizeClass)));
  ReleaseSpinLock(HeapLock);
  if (Result = nil) and (Count > 0) then
    Result := LinkBlocks(Start, SizeOfClass(SizeClass), Count);
end;

procedure ReleasePage(var Owner: TSizeClass; Page: PHeapPage);
begin
  UnlinkPage(Owner.Partial, Page);
  if Owner.Fresh = Page then
    Owner.Fresh := nil;
  RetirePage(Page);
end;

procedure ReturnBlock(var Owner: TSizeClass; Block: PFreeBlock); inline;
var
  Page: PHeapPage;
begin
  Page := HeapPages + ArenaOffset(Block) shr HeapPageShift;
  if Page^.First = nil then
  begin
    Page^.Last := Block;
    LinkPage(Owner.Partial, Page);
  end;
  Block^.Next := Page^.First;
  Page^.First := Block;
  Inc(Page^.Returned);
  if Page^.Returned = Page^.Cut then
    ReleasePage(Owner, Page);
end;

{ Gives back at most Limit blocks from the head of a list, and returns the rest. }
function ReturnBlocks(SizeClass: SizeUInt; Blocks: PFreeBlock; Limit: SizeInt): PFreeBlock;
var
  Block: PFreeBlock;
  Count: SizeInt;
begin
  Count := 0;
  AcquireSpinLock(HeapLock);
  while (Blocks <> nil) and (Count < Limit) do
  begin
    Block := Blocks;
    Blocks := Block^.Next;
    ReturnBlock(SizeClasses[SizeClass], Block);
    Inc(Count);
  end;
  Dec(SmallBytesOut, Count * SizeInt(SizeOfClass(SizeClass)));
  ReleaseSpinLock(HeapLock);
  Result := Blocks;
end;
