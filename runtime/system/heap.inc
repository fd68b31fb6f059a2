{ The routines that programs allocate with. Each tests one limit, which is zero
  while another manager is set, and so picks between the inlined path for small
  blocks and the manager record. }

var
  MemoryManager: TMemoryManager = (
    NeedLock: False;
    GetMem: @SysGetMem;
    FreeMem: @SysFreeMem;
    FreeMemSize: @SysFreeMemSize;
    AllocMem: @SysAllocMem;
    ReAllocMem: @SysReAllocMem;
    MemSize: @SysMemSize;
    InitThread: nil;
    DoneThread: nil;
    RelocateHeap: nil;
    GetHeapStatus: @SysGetHeapStatus;
    GetFPCHeapStatus: @SysGetFPCHeapStatus);
  QuickClassCount: SizeUInt;
  QuickArenaSize: SizeUInt;

function IsMemoryManagerSet: Boolean;
begin
  Result := (CodePointer(MemoryManager.GetMem) <> CodePointer(@SysGetMem))
    or (CodePointer(MemoryManager.FreeMem) <> CodePointer(@SysFreeMem));
end;

function HeapIsBuiltIn: Boolean;
begin
  Result := not IsMemoryManagerSet
    and (CodePointer(MemoryManager.FreeMemSize) = CodePointer(@SysFreeMemSize))
    and (CodePointer(MemoryManager.AllocMem) = CodePointer(@SysAllocMem))
    and (CodePointer(MemoryManager.MemSize) = CodePointer(@SysMemSize));
end;

procedure SetQuickLimits;
begin
  QuickClassCount := 0;
  QuickArenaSize := 0;
  if HeapIsBuiltIn and (ArenaSize > 0) then
  begin
    QuickClassCount := SizeClassCount;
    QuickArenaSize := ArenaSize;
  end;
end;

procedure InitHeap;
begin
  InitArena;
  SetQuickLimits;
end;

procedure GetMemoryManager(var MemMgr: TMemoryManager);
begin
  MemMgr := MemoryManager;
end;

procedure SetMemoryManager(const MemMgr: TMemoryManager);
begin
  MemoryManager := MemMgr;
  SetQuickLimits;
end;

function HeapAllocate(Size: SizeUInt): Pointer;
begin
  if ClassOfSize(Size) < QuickClassCount then
    Result := AllocateSmall(ClassOfSize(Size))
  else
    Result := MemoryManager.GetMem(Size);
end;

function HeapAllocateZeroed(Size: SizeUInt): Pointer;
begin
  if ClassOfSize(Size) >= QuickClassCount then
    Exit(MemoryManager.AllocMem(Size));
  Result := AllocateSmall(ClassOfSize(Size));
  if Result <> nil then
    FillBytes(Result^, SizeOfClass(ClassOfSize(Size)), 0);
end;

function FreeMem(P: Pointer): PtrUInt;
var
  SizeClass: SizeUInt;
begin
  if ArenaOffset(P) >= QuickArenaSize then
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

procedure HeapFree(Block: Pointer);
begin
  FreeMem(Block);
end;

function MemSize(P: Pointer): PtrUInt;
begin
  if ArenaOffset(P) < QuickArenaSize then
    Result := SizeOfClass(ClassOfBlock(P))
  else
    Result := MemoryManager.MemSize(P);
end;

function ReAllocMem(var P: Pointer; Size: PtrUInt): Pointer;
begin
  Result := MemoryManager.ReAllocMem(P, Size);
end;

procedure GetMem(out P: Pointer; Size: PtrUInt);
begin
  P := HeapAllocate(Size);
end;

function GetMem(Size: PtrUInt): Pointer;
begin
  Result := HeapAllocate(Size);
end;

function AllocMem(Size: PtrUInt): Pointer;
begin
  Result := HeapAllocateZeroed(Size);
end;

procedure GetMemory(out P: Pointer; Size: PtrUInt);
begin
  P := HeapAllocate(Size);
end;

function GetMemory(Size: PtrUInt): Pointer; cdecl;
begin
  Result := HeapAllocate(Size);
end;

procedure FreeMemory(P: Pointer; Size: PtrUInt);
begin
  FreeMem(P, Size);
end;

function FreeMemory(P: Pointer): PtrUInt; cdecl;
begin
  Result := FreeMem(P);
end;

function ReAllocMemory(P: Pointer; Size: PtrUInt): Pointer; cdecl;
begin
  Result := ReAllocMem(P, Size);
end;

function GetHeapStatus: THeapStatus;
begin
  Result := MemoryManager.GetHeapStatus();
end;

function GetFPCHeapStatus: TFPCHeapStatus;
begin
  Result := MemoryManager.GetFPCHeapStatus();
end;
