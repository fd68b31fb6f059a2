{ The routines that programs allocate with, and the manager record behind them. }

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

function SysFreeMemSize(P: Pointer; Size: PtrUInt): PtrUInt;
begin
  if Size = 0 then
    Exit(0);
  Result := SysFreeMem(P);
end;

{ A block stays where it is unless that would waste more than half of it. }
function SysTryResizeMem(var P: Pointer; Size: PtrUInt): Boolean;
var
  Capacity: PtrUInt;
begin
  Capacity := SysMemSize(P);
  Result := (Size <= Capacity) and (Size + 2 * BlockGrain >= Capacity div 2);
end;

function SysReAllocMem(var P: Pointer; Size: PtrUInt): Pointer; noinline;
begin
  if Size = 0 then
  begin
    SysFreeMem(P);
    Result := nil;
  end
  else if P = nil then
    Result := SysGetMem(Size)
  else if SysTryResizeMem(P, Size) then
    Result := P
  else
  begin
    Result := MoveBlock(P, Size);
    if Result = nil then
      SysFreeMem(P);
  end;
  P := Result;
end;

function SysGetHeapStatus: THeapStatus;
var
  Status: TFPCHeapStatus;
begin
  Status := SysGetFPCHeapStatus;
  FillBytes(Result, SizeOf(Result), 0);
  Result.TotalAddrSpace := Status.CurrHeapSize;
  Result.TotalAllocated := Status.CurrHeapUsed;
  Result.TotalFree := Status.CurrHeapFree;
end;

function IsMemoryManagerSet: Boolean;
begin
  Result := (CodePointer(MemoryManager.GetMem) <> CodePointer(@SysGetMem))
    or (CodePointer(MemoryManager.FreeMem) <> CodePointer(@SysFreeMem));
end;

procedure GetMemoryManager(var MemMgr: TMemoryManager);
begin
  MemMgr := MemoryManager;
end;

{ As under fpc, another manager is asked for instances and arrays through GetMem, which may be
  all that a leak tracker hooks. }
function ZeroedByManager(Size: SizeUInt): Pointer;
begin
  if CodePointer(MemoryManager.GetMem) = CodePointer(@SysGetMem) then
    Exit(SysAllocMem(Size));
  Result := MemoryManager.GetMem(Size);
  if Result <> nil then
    FillChar(Result^, Size, 0);
end;

{$ifdef EMBEDDED}
  {$I bare/heap_calls.inc}
{$else}
  {$I heap_shortcuts.inc}
{$endif}

procedure HeapFree(Block: Pointer);
begin
  FreeMem(Block);
end;

function HeapResize(var Block: Pointer; Size: SizeUInt): Pointer; inline;
begin
  Result := MemoryManager.ReAllocMem(Block, Size);
end;

function ReAllocMem(var P: Pointer; Size: PtrUInt): Pointer;
begin
  Result := HeapResize(P, WithSlack(Size));
end;

procedure GetMem(out P: Pointer; Size: PtrUInt);
begin
  P := HeapAllocate(WithSlack(Size));
end;

function GetMem(Size: PtrUInt): Pointer;
begin
  Result := HeapAllocate(WithSlack(Size));
end;

function AllocMem(Size: PtrUInt): Pointer;
begin
  Result := MemoryManager.AllocMem(WithSlack(Size));
end;

procedure GetMemory(out P: Pointer; Size: PtrUInt);
begin
  P := HeapAllocate(WithSlack(Size));
end;

function GetMemory(Size: PtrUInt): Pointer; cdecl;
begin
  Result := HeapAllocate(WithSlack(Size));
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
