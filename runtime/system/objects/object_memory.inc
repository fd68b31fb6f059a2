{ The memory of counted instances and of their items, all of which a collector can look through.
  Most of it lies in the arena. The rest is noted as it is allocated. }

type
  TMemoryVisitor = procedure(Start: Pointer; Size: SizeUInt);

{$ifdef EMBEDDED}
const
  { Blocks that lie closer than this have only readable memory between them. }
  WidestGap = 1024 * 1024;

var
  Zones: array[0..3] of record
    Start, Stop: PtrUInt;
  end;

function AllocateAside(Size: SizeUInt): Pointer; [public, alias: 'WAGER_ALLOCATE_ASIDE'];
begin
  Result := SysGetMem(Size);
end;

procedure FreeAside(Block: Pointer); [public, alias: 'WAGER_FREE_ASIDE'];
begin
  SysFreeMem(Block);
end;

function HeapBytesInUse: SizeUInt; inline;
begin
  Result := HeapUsed;
end;

procedure NoteObjectMemory(Block: Pointer; Size: SizeUInt);
var
  Index: SizeInt;
begin
  Index := 0;
  while (Index < High(Zones)) and (Zones[Index].Stop <> 0) and
    ((PtrUInt(Block) + WidestGap < Zones[Index].Start) or (PtrUInt(Block) > Zones[Index].Stop + WidestGap)) do
    Inc(Index);
  with Zones[Index] do
  begin
    if (Stop = 0) or (PtrUInt(Block) < Start) then
      Start := PtrUInt(Block);
    if PtrUInt(Block) + Size > Stop then
      Stop := PtrUInt(Block) + Size;
  end;
end;

procedure ForgetObjectMemory(Block: Pointer); inline;
begin
end;

function AllocateInstanceMemory(Size: SizeUInt): Pointer;
begin
  Result := HeapAllocateZeroed(Size);
  NoteObjectMemory(Result, Size);
end;

procedure FreeObjectMemory(Block: Pointer); inline;
begin
  HeapFree(Block);
end;

procedure VisitObjectMemory(Visit: TMemoryVisitor); [public, alias: 'WAGER_VISIT_OBJECT_MEMORY'];
var
  Index: SizeInt;
begin
  for Index := 0 to High(Zones) do
    Visit(Pointer(Zones[Index].Start), Zones[Index].Stop - Zones[Index].Start);
end;
{$else}
{ Memory for the collectors themselves. No inlined path of the heap sees it come or go. }
function AllocateAside(Size: SizeUInt): Pointer; [public, alias: 'WAGER_ALLOCATE_ASIDE'];
begin
  Result := PlatformAllocate(Size, False);
end;

procedure FreeAside(Block: Pointer); [public, alias: 'WAGER_FREE_ASIDE'];
begin
  if Block <> nil then
    PlatformFree(Block);
end;

{$I ../block_table.inc}

var
  { The blocks outside the arena, with their sizes. }
  Strays: TBlockTable;

function HeapBytesInUse: SizeUInt; inline;
begin
  Result := SmallBytesOut + LargeBytes;
end;

procedure NoteStray(Block: Pointer; Size: SizeUInt); noinline;
var
  Held: SizeUInt;
  HasRoom: Boolean;
begin
  Held := HoldObjects;
  HasRoom := ReserveBlocks(Strays, Strays.Count + 1);
  if HasRoom then
    AddBlock(Strays, Block, Size);
  ReleaseObjects(Held);
  if not HasRoom then
    FailWithCode(203);
end;

procedure NoteObjectMemory(Block: Pointer; Size: SizeUInt); inline;
begin
  if Rarely(ArenaOffset(Block) >= ArenaSize) and (Block <> nil) then
    NoteStray(Block, Size);
end;

procedure ForgetObjectMemory(Block: Pointer);
var
  Held: SizeUInt;
begin
  if ArenaOffset(Block) < ArenaSize then
    Exit;
  Held := HoldObjects;
  RemoveBlock(Strays, Block);
  ReleaseObjects(Held);
end;

function AllocateInstanceSlowly(Size: SizeUInt): Pointer; noinline;
begin
  Result := HeapAllocateZeroed(Size);
  NoteObjectMemory(Result, Size);
end;

function AllocateInstanceMemory(Size: SizeUInt): Pointer; inline;
begin
  if Rarely(FineClassOfSize(Size) >= QuickClassCount) or Rarely(BlockCaches[FineClassOfSize(Size)].Blocks = nil) then
    Exit(AllocateInstanceSlowly(Size));
  Result := AllocateSmall(FineClassOfSize(Size));
  FillBytes(Result^, SizeOfFineClass(FineClassOfSize(Size)), 0);
end;

procedure FreeObjectMemorySlowly(Block: Pointer); noinline;
begin
  ForgetObjectMemory(Block);
  FreeMem(Block);
end;

procedure FreeObjectMemory(Block: Pointer); inline;
begin
  if Rarely(ArenaOffset(Block) >= QuickArenaSize) then
    FreeObjectMemorySlowly(Block)
  else
    FreeSmall(Block, ClassOfBlock(Block));
end;

{ The caller is in solitude. The visitor must not use the heap. }
procedure VisitObjectMemory(Visit: TMemoryVisitor); [public, alias: 'WAGER_VISIT_OBJECT_MEMORY'];
var
  Index: SizeInt;
  Page: PHeapPage;
begin
  AcquireSpinLock(HeapLock);
  for Index := 0 to SizeInt(ArenaSize shr HeapPageShift) - 1 do
  begin
    Page := HeapPages + Index;
    if Page^.Cut > 0 then
      Visit(PageStart(Page) + SizeOf(TReturnMarks), Page^.Cut * SizeOfClass(ClassOfPage[Index]));
  end;
  ReleaseSpinLock(HeapLock);
  for Index := 0 to SizeInt(Strays.Capacity) - 1 do
    if Strays.Entries[Index].Block <> nil then
      Visit(Strays.Entries[Index].Block, Strays.Entries[Index].Fact);
end;
{$endif}

function AllocateItems(Size: SizeUInt): Pointer; [public, alias: 'WAGER_ALLOCATE_ITEMS'];
begin
  Result := HeapAllocate(Size);
  NoteObjectMemory(Result, Size);
end;

procedure FreeItems(Block: Pointer); [public, alias: 'WAGER_FREE_ITEMS'];
begin
  if Block <> nil then
    FreeObjectMemory(Block);
end;

{ If there is no memory, the block stays as it was. }
function ReallocateItems(Block: Pointer; Size: SizeUInt): Pointer; [public, alias: 'WAGER_REALLOCATE_ITEMS'];
begin
  Result := Block;
  HeapResize(Result, Size);
  ForgetObjectMemory(Block);
  NoteObjectMemory(Result, Size);
end;
