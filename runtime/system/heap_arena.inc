{ The range of addresses that small blocks come from, and its pages. A page is
  in use, or idle, or vacant: its memory has gone back to the system. The
  callers hold HeapLock. }

const
  HeapPageSize = 1 shl HeapPageShift;
  PagesPerStep = ArenaStep div HeapPageSize;
  { So many may always stay idle, so that a small heap that swells and shrinks makes no system calls. }
  SparePages = 8 * 1024 * 1024 div HeapPageSize;
  { Up to so many more may in a heap that has swollen again so often, as it is likely to go on. }
  MostRegainedPages = 56 * 1024 * 1024 div HeapPageSize;
  HabitualSwells = 4;

type
  PFreeBlock = ^TFreeBlock;
  TFreeBlock = record
    Next: PFreeBlock;
  end;

  PHeapPage = ^THeapPage;
  THeapPage = record
    { Neighbours among the pages of a class that offer blocks, or among the idle or vacant ones. }
    Next: PHeapPage;
    Previous: PHeapPage;
    Returned: LongInt;
    Cut: LongInt;
    IsOffered: Boolean;
    IsIdle: Boolean;
  end;

var
  HeapLock: LongInt;
  Arena: Pointer;
  { The arena grows in steps up to its limit. What lies beyond its size may belong to others. }
  ArenaSize, ArenaLimit: SizeUInt;
  HeapPages: PHeapPage;
  IdlePages, VacantPages: PHeapPage;
  UsedPageCount, IdlePageCount: SizeInt;
  { The pages that went back to the system and are still vacant, and those that were taken again. }
  DiscardedPageCount, RegainedPageCount: SizeInt;
  SwellCount: SizeInt;
  HasShrunk: Boolean;

function ArenaOffset(Block: Pointer): SizeUInt; inline;
begin
  Result := PtrUInt(Block) - PtrUInt(Arena);
end;

function PageNumber(Page: PHeapPage): SizeUInt; inline;
begin
  Result := Page - HeapPages;
end;

function PageStart(Page: PHeapPage): Pointer; inline;
begin
  Result := Arena + PageNumber(Page) shl HeapPageShift;
end;

procedure LinkPage(var List: PHeapPage; Page: PHeapPage);
begin
  Page^.Previous := nil;
  Page^.Next := List;
  if List <> nil then
    List^.Previous := Page;
  List := Page;
end;

procedure UnlinkPage(var List: PHeapPage; Page: PHeapPage);
begin
  if Page^.Next <> nil then
    Page^.Next^.Previous := Page^.Previous;
  if Page^.Previous <> nil then
    Page^.Previous^.Next := Page^.Next
  else
    List := Page^.Next;
end;

{ They will be taken in the order of their addresses. }
procedure AddVacantPages(First: PHeapPage; Count: SizeInt);
var
  Index: SizeInt;
begin
  for Index := Count - 1 downto 0 do
    LinkPage(VacantPages, First + Index);
end;

procedure SetQuickLimits; forward;

procedure GrowArena;
begin
  if (ArenaSize < ArenaLimit) and PlatformCommitArena(Arena, ArenaSize) then
  begin
    AddVacantPages(HeapPages + ArenaSize shr HeapPageShift, PagesPerStep);
    Inc(ArenaSize, ArenaStep);
    SetQuickLimits;
  end
  else
    ArenaLimit := ArenaSize;
end;

procedure EndIdleness(Page: PHeapPage);
begin
  UnlinkPage(IdlePages, Page);
  Page^.IsIdle := False;
  Dec(IdlePageCount);
end;

procedure NoteRegainedPage;
begin
  Dec(DiscardedPageCount);
  if SwellCount < HabitualSwells then
    Inc(SwellCount, Ord(HasShrunk))
  else if RegainedPageCount < MostRegainedPages then
    Inc(RegainedPageCount);
  HasShrunk := False;
end;

{ Nil when the arena is full. }
function TakePage: PHeapPage;
begin
  Result := IdlePages;
  if Result <> nil then
    EndIdleness(Result)
  else
  begin
    if VacantPages = nil then
      GrowArena;
    Result := VacantPages;
    if Result = nil then
      Exit;
    UnlinkPage(VacantPages, Result);
    if DiscardedPageCount > 0 then
      NoteRegainedPage;
  end;
  FillBytes(Result^, SizeOf(THeapPage), 0);
  Inc(UsedPageCount);
end;

function AreIdle(First: PHeapPage; Count: SizeInt): Boolean;
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
    if not First[Index].IsIdle then
      Exit(False);
  Result := True;
end;

{ Vacates aligned runs of Count idle pages, the last first, until no more than Kept are idle. }
procedure VacateRuns(Count, Kept: SizeInt);
var
  First: PHeapPage;
  Index: SizeInt;
begin
  First := HeapPages + ArenaSize shr HeapPageShift;
  while (First > HeapPages) and (IdlePageCount > Kept) do
  begin
    Dec(First, Count);
    if not AreIdle(First, Count) then
      Continue;
    for Index := 0 to Count - 1 do
      EndIdleness(First + Index);
    PlatformDiscard(PageStart(First), Count * HeapPageSize);
    AddVacantPages(First, Count);
    Inc(DiscardedPageCount, Count);
    HasShrunk := True;
  end;
end;

{ For a page with no block out. Whole steps go back first, as they return as huge pages. }
procedure RetirePage(Page: PHeapPage);
var
  Allowed: SizeInt;
begin
  LinkPage(IdlePages, Page);
  Page^.IsIdle := True;
  Page^.Cut := 0;
  Inc(IdlePageCount);
  Dec(UsedPageCount);
  Allowed := SparePages + UsedPageCount div 4;
  if IdlePageCount <= Allowed + RegainedPageCount then
    Exit;
  VacateRuns(PagesPerStep, Allowed div 2 + RegainedPageCount);
  VacateRuns(1, Allowed * 3 div 4 + RegainedPageCount);
end;

function ResidentArenaBytes: SizeInt; inline;
begin
  Result := (UsedPageCount + IdlePageCount) * HeapPageSize;
end;

{ A forked child must not inherit the lock from a thread that it does not have. }
procedure LockHeapForFork; cdecl;
begin
  AcquireSpinLock(HeapLock);
end;

procedure UnlockHeapAfterFork; cdecl;
begin
  ReleaseSpinLock(HeapLock);
end;

procedure InitArena;
begin
  Arena := PlatformPlaceArena(ArenaLimit);
  HeapPages := PlatformAllocateTable(ArenaLimit shr HeapPageShift * SizeOf(THeapPage));
  if HeapPages = nil then
    ArenaLimit := 0;
  PlatformAroundFork(@LockHeapForFork, @UnlockHeapAfterFork);
end;
