{ The inlined paths for small blocks. Each tests one limit, which is zero while
  another manager is set, and so picks between that path and the manager record. }

const
  UsualSlack = 4;

var
  Slack: SizeUInt = UsualSlack;
  QuickClassCount: SizeUInt;
  QuickArenaSize: SizeUInt;

function HeapIsBuiltIn: Boolean;
begin
  Result := not IsMemoryManagerSet
    and (CodePointer(MemoryManager.FreeMemSize) = CodePointer(@SysFreeMemSize))
    and (CodePointer(MemoryManager.AllocMem) = CodePointer(@SysAllocMem))
    and (CodePointer(MemoryManager.MemSize) = CodePointer(@SysMemSize));
end;

procedure SetQuickLimits;
begin
  if HeapIsBuiltIn and (ArenaSize > 0) then
  begin
    QuickClassCount := FineClassCount;
    QuickArenaSize := ArenaSize;
  end
  else
  begin
    QuickClassCount := 0;
    QuickArenaSize := 0;
  end;
end;

procedure InitHeap;
begin
  InitArena;
end;

{ A program exports this to the libraries that it loads. }
procedure LendHeap(var Manager: TMemoryManager); [public, alias: 'WAGER_LEND_HEAP'];
begin
  if HeapIsBuiltIn then
    Manager := MemoryManager;
end;

{ A library has no arena, which would outlive it. It shares the heap of a host that wager built, so
  that each can free the other's blocks. Otherwise its blocks are all the C library's. }
procedure InitLibraryHeap;
var
  Borrow: procedure(var Manager: TMemoryManager);
begin
  CodePointer(Borrow) := PlatformHostSymbol('WAGER_LEND_HEAP');
  if Assigned(Borrow) then
    Borrow(MemoryManager);
end;

procedure SetMemoryManager(const MemMgr: TMemoryManager);
begin
  MemoryManager := MemMgr;
  Slack := UsualSlack * Ord(HeapIsBuiltIn);
  SetQuickLimits;
end;

{ Real code writes a terminator just past what it got from GetMem, as fpc's heap has room there.
  Another manager sees the exact size. A large block has room already. }
function WithSlack(Size: SizeUInt): SizeUInt; inline;
begin
  Result := Size;
  if SizeUInt(Size - 1) < MaxSmallSize then
    Inc(Result, Slack);
end;

function HeapAllocate(Size: SizeUInt): Pointer;
begin
  if Rarely(FineClassOfSize(Size) >= QuickClassCount) then
    Exit(MemoryManager.GetMem(Size));
  Result := AllocateSmall(FineClassOfSize(Size));
end;

function HeapAllocateZeroed(Size: SizeUInt): Pointer;
begin
  if Rarely(FineClassOfSize(Size) >= QuickClassCount) then
    Exit(ZeroedByManager(Size));
  Result := AllocateSmall(FineClassOfSize(Size));
  if Result <> nil then
    FillBytes(Result^, SizeOfFineClass(FineClassOfSize(Size)), 0);
end;

function FreeMem(P: Pointer): PtrUInt;
var
  SizeClass: SizeUInt;
begin
  if Rarely(ArenaOffset(P) >= QuickArenaSize) then
    Exit(MemoryManager.FreeMem(P));
  SizeClass := ClassOfBlock(P);
  FreeSmall(P, SizeClass);
  Result := SizeOfClass(SizeClass);
end;

procedure FreeMem(P: Pointer; Size: PtrUInt);
begin
  if (ArenaOffset(P) < QuickArenaSize) and (Size > 0) then
    FreeSmall(P, ClassOfBlock(P))
  else
    MemoryManager.FreeMemSize(P, Size);
end;

function MemSize(P: Pointer): PtrUInt;
begin
  if ArenaOffset(P) < QuickArenaSize then
    Result := SizeOfClass(ClassOfBlock(P))
  else
    Result := MemoryManager.MemSize(P);
end;
