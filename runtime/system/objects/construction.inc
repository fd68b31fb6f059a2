{ What a constructor or destructor does around its statements. Its hidden Mode is
  fpc's, and 0 asks for none of this.

               | of a class                      | of an old-style object
  constructor  |  1: Self is a class; allocate   | the VMT; allocate if Self is nil
               | -1: Self is an instance         |
  destructor   |  1: BeforeDestruction, and free | release the fields
               | -1: only free                   | -1: and free

  Few classes override the hooks, and comparing a slot costs less than calling it. }

const
  WholeMode = 1;
  ExistingMode = -1;

{ The constructor raised. The destructor must cope with fields that it never set. }
procedure AbandonInstance(Instance: Pointer);
type
  TDestructor = procedure(Instance: Pointer; Mode: PtrInt);
begin
  TDestructor(VmtOf(TObject(Instance))^.vDestroy)(Instance, ExistingMode);
end;

procedure GuardConstruction(var Entry: TCleanupRecord; Instance: TObject); inline;
begin
  PushCleanup(Entry, @AbandonInstance, Pointer(Instance));
end;

function BeginConstruction(var Entry: TCleanupRecord; Given: Pointer; Mode: PtrInt): TObject; noinline;
begin
  if Mode = WholeMode then
    Result := TClass(Given).NewInstance
  else
    Result := TObject(Given);
  if Result <> nil then
    GuardConstruction(Entry, Result);
end;

procedure CompleteConstruction(var Entry: TCleanupRecord; Instance: TObject); inline;
begin
  if Rarely(Instance = nil) then
  begin
    PopRecord(Entry.Link);
    TObject(Entry.Frame).FreeInstance;
    Exit;
  end;
  if VmtOf(Instance)^.vAfterConstruction <> CodePointer(@TObject.AfterConstruction) then
  begin
    Entry.Link.Cleanup := @DestroyInstance;
    Instance.AfterConstruction;
  end;
  PopRecord(Entry.Link);
end;

procedure EndConstruction(var Entry: TCleanupRecord; Instance: TObject); noinline;
begin
  CompleteConstruction(Entry, Instance);
end;

procedure BeginDestruction(Instance: TObject; Mode: PtrInt); inline;
begin
  if (Mode > 0) and (VmtOf(Instance)^.vBeforeDestruction <> CodePointer(@TObject.BeforeDestruction)) then
    Instance.BeforeDestruction;
end;

procedure EndDestruction(Instance: TObject);
begin
  if Instance = nil then
    Exit;
  if VmtOf(Instance)^.vFreeInstance <> CodePointer(@TObject.FreeInstance) then
    Instance.FreeInstance
  else
    ReleaseInstance(Instance);
end;

function BeginObjectConstruction(Given, Vmt: Pointer; VmtOffset: SizeInt): Pointer; noinline;
begin
  if Given = nil then
    Result := HeapAllocate(PVmt(Vmt)^.vInstanceSize)
  else
    Result := Given;
  FillChar(Result^, PVmt(Vmt)^.vInstanceSize, 0);
  PPointer(Result + VmtOffset)^ := Vmt;
end;

procedure EndObjectConstruction(Given, Address, Outcome: Pointer; VmtOffset: SizeInt); noinline;
begin
  if Outcome <> nil then
    Exit;
  PPointer(Address + VmtOffset)^ := nil;
  if Given = nil then
    HeapFree(Address);
end;

procedure EndObjectDestruction(Address: Pointer; Mode: PtrInt); noinline;
begin
  if Mode = ExistingMode then
    HeapFree(Address);
end;
