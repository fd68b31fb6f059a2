{ The memory manager that stands between the program and the real one. }

function TracedGetMem(Size: PtrUInt): Pointer; noinline;
var
  Block: PBlock;
  Overhead: PtrUInt;
begin
  Overhead := HeaderSize + SizeOf(Guard) + SizeOf(QWord) + NotesSize;
  { A size that would wrap is one that the heap refuses. }
  if Size > High(PtrUInt) - Overhead then
    Exit(Heap.GetMem(Size));
  Block := Heap.GetMem(Size + Overhead);
  if Block = nil then
    Exit(nil);
  Block^.Size := Size;
  Block^.IsFreed := False;
  Block^.DisplayNotes := DisplayNotes;
  Block^.CallerCount := CaptureBacktrace(1, TraceSize, @Block^.Callers[0]);
  Result := Content(Block);
  Move(Guard, (Result + Size)^, SizeOf(Guard));
  if Assigned(FillNotes) then
    FillNotes(Notes(Block));
  Enter(Block);
end;

function TracedAllocMem(Size: PtrUInt): Pointer;
begin
  Result := TracedGetMem(Size);
  if Result <> nil then
    FillChar(Result^, Size, 0);
end;

function TracedMemSize(P: Pointer): PtrUInt;
var
  Block: PBlock;
begin
  Block := FindBlock(P);
  if Block <> nil then
    Result := Block^.Size
  else if StartedLate then
    Result := Heap.MemSize(P)
  else
    Result := 0;
end;

procedure CheckEnds(Block: PBlock);
begin
  if not QuickTrace then
    Block := FirstOverrunBlock;
  if (Block <> nil) and IsOverrun(Block) then
    ReportFault(Content(Block), Block, 'invalid: it was written past its end');
end;

function TracedFreeMem(P: Pointer): PtrUInt;
var
  Block: PBlock;
begin
  Result := 0;
  if P = nil then
    Exit;
  Block := FindBlock(P);
  if (Block = nil) and StartedLate then
    Result := Heap.FreeMem(P)
  else if Block = nil then
    ReportFault(P, nil, 'invalid: it was freed before, or never allocated')
  else if Block^.IsFreed then
    ReportFault(P, Block, 'released: it was freed before')
  else
  begin
    CheckEnds(Block);
    Result := Block^.Size;
    Release(Block);
  end;
end;

function TracedFreeMemSize(P: Pointer; Size: PtrUInt): PtrUInt;
var
  Block: PBlock;
begin
  Block := FindBlock(P);
  if (Block <> nil) and (Block^.Size <> Size) then
    ReportFault(P, Block, 'invalid: it is freed with the wrong size');
  Result := TracedFreeMem(P);
end;

{ Always moves the block, which shows up any pointer that was kept into it. }
function TracedReAllocMem(var P: Pointer; Size: PtrUInt): Pointer;
var
  Kept: PtrUInt;
begin
  Result := nil;
  if Size > 0 then
  begin
    Result := TracedGetMem(Size);
    if Result = nil then
      Exit;
  end;
  if P <> nil then
  begin
    Kept := TracedMemSize(P);
    if Kept > Size then
      Kept := Size;
    Move(P^, Result^, Kept);
    TracedFreeMem(P);
  end;
  P := Result;
end;

{ Counts the program's own bytes, without this unit's. }
function TracedHeapStatus: TFPCHeapStatus;
begin
  Result := Heap.GetFPCHeapStatus();
  Result.CurrHeapUsed := Allocated.Bytes - Freed.Bytes;
end;

procedure InstallTracer;
var
  Tracer: TMemoryManager;
begin
  GetMemoryManager(Heap);
  StartedLate := IsMemoryManagerSet or (GetFPCHeapStatus.CurrHeapUsed > 0);
  Tracer := Heap;
  Tracer.GetMem := @TracedGetMem;
  Tracer.AllocMem := @TracedAllocMem;
  Tracer.MemSize := @TracedMemSize;
  Tracer.FreeMem := @TracedFreeMem;
  Tracer.FreeMemSize := @TracedFreeMemSize;
  Tracer.ReAllocMem := @TracedReAllocMem;
  Tracer.GetFPCHeapStatus := @TracedHeapStatus;
  SetMemoryManager(Tracer);
end;
