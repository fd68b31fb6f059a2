type
  TCapsuleFinish = procedure(Capsule: Pointer);

  PCapsule = ^TCapsule;
  TCapsule = record
    { Zero for one that lies on the stack or in the program's data. }
    Count: LongInt;
    Finish: TCapsuleFinish;
  end;

  PPClosureTable = ^PClosureTable;
  PClosureTable = ^TClosureTable;
  TClosureTable = record
    Query, AddRef, Release, Invoke: CodePointer;
    { How far the closure lies from the start of its capsule. }
    Offset: SizeInt;
  end;

function CapsuleOpen(Room: Pointer; Size: SizeInt; Finish: CodePointer): Pointer; inline;
begin
  if Room = nil then
  begin
    Result := HeapAllocateZeroed(Size);
    PCapsule(Result)^.Count := 1;
  end
  else
  begin
    Result := Room;
    FillChar(Room^, Size, 0);
  end;
  PCapsule(Result)^.Finish := TCapsuleFinish(Finish);
end;

procedure FinishCapsule(Capsule: PCapsule); inline;
begin
  if Assigned(Capsule^.Finish) then
    Capsule^.Finish(Capsule);
end;

procedure FreeCapsule(Capsule: PCapsule); noinline;
begin
  if Rarely(Assigned(ForgetInstance)) then
    ForgetInstance(Capsule);
  FinishCapsule(Capsule);
  HeapFree(Capsule);
end;

procedure CapsuleRetain(Capsule: Pointer); inline;
begin
  if PCapsule(Capsule)^.Count <> 0 then
    ChangeCount(PCapsule(Capsule)^.Count, 1);
end;

procedure CapsuleRelease(Capsule: Pointer); inline;
begin
  if (PCapsule(Capsule)^.Count <> 0) and (ChangeCount(PCapsule(Capsule)^.Count, -1) = 0) then
    FreeCapsule(Capsule);
end;

procedure CapsuleLeave(Capsule: Pointer); inline;
begin
  if PCapsule(Capsule)^.Count = 0 then
    FinishCapsule(Capsule)
  else
    CapsuleRelease(Capsule);
end;

function CapsuleOf(Closure: Pointer): PCapsule; inline;
begin
  Result := Closure - PPClosureTable(Closure)^^.Offset;
end;

function ClosureAddRef(Closure: Pointer): LongInt; cdecl;
begin
  CapsuleRetain(CapsuleOf(Closure));
  Result := -1;
end;

function ClosureRelease(Closure: Pointer): LongInt; cdecl;
begin
  CapsuleRelease(CapsuleOf(Closure));
  Result := -1;
end;

function ClosureQuery(Closure: Pointer; constref IID: TGuid; out Obj): LongInt; cdecl;
const
  Unknown: TGuid = '{00000000-0000-0000-C000-000000000046}';
begin
  Pointer(Obj) := nil;
  if CompareByte(IID, Unknown, SizeOf(TGuid)) <> 0 then
    Exit(LongInt(E_NOINTERFACE));
  ClosureAddRef(Closure);
  Pointer(Obj) := Closure;
  Result := S_OK;
end;
