{ Where code is to be small, every allocation goes through the manager record. }

procedure InitHeap; inline;
begin
end;

procedure InitLibraryHeap; inline;
begin
end;

procedure SetMemoryManager(const MemMgr: TMemoryManager);
begin
  MemoryManager := MemMgr;
end;

function WithSlack(Size: SizeUInt): SizeUInt; inline;
begin
  Result := Size;
end;

function HeapAllocate(Size: SizeUInt): Pointer;
begin
  Result := MemoryManager.GetMem(Size);
end;

function HeapAllocateZeroed(Size: SizeUInt): Pointer;
begin
  Result := ZeroedByManager(Size);
end;

function FreeMem(P: Pointer): PtrUInt;
begin
  Result := MemoryManager.FreeMem(P);
end;

procedure FreeMem(P: Pointer; Size: PtrUInt);
begin
  MemoryManager.FreeMemSize(P, Size);
end;

function MemSize(P: Pointer): PtrUInt;
begin
  Result := MemoryManager.MemSize(P);
end;
