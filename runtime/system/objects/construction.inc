{ What compiled code does around a constructor or destructor of a class. Few
  classes override the hooks, and comparing a slot costs less than calling it. }

{ The constructor raised. The destructor must cope with fields that it never set. }
procedure AbandonInstance(Instance: Pointer);
type
  TDestructor = procedure of object;
var
  Destroy: TMethod;
begin
  Destroy.Code := VmtOf(TObject(Instance))^.vDestroy;
  Destroy.Data := Instance;
  TDestructor(Destroy)();
  TObject(Instance).FreeInstance;
end;

function NewInstanceOf(Kind: TClass): TObject; inline;
begin
  Result := Kind.NewInstance;
end;

procedure GuardConstruction(var Entry: TCleanupRecord; Instance: TObject); inline;
begin
  PushCleanup(Entry, @AbandonInstance, Pointer(Instance));
end;

function BeginConstruction(var Entry: TCleanupRecord; Kind: TClass): TObject; inline;
begin
  Result := Kind.NewInstance;
  PushCleanup(Entry, @AbandonInstance, Pointer(Result));
end;

procedure EndConstruction(var Entry: TCleanupRecord; Instance: TObject); inline;
begin
  if Rarely(Instance = nil) then
  begin
    PopRecord(Entry.Link);
    TObject(Entry.Frame).FreeInstance;
    Exit;
  end;
  if VmtOf(Instance)^.vAfterConstruction <> PVmt(TObject)^.vAfterConstruction then
  begin
    Entry.Link.Cleanup := @DestroyInstance;
    Instance.AfterConstruction;
  end;
  PopRecord(Entry.Link);
end;

procedure BeginDestruction(Instance: TObject); inline;
begin
  if VmtOf(Instance)^.vBeforeDestruction <> PVmt(TObject)^.vBeforeDestruction then
    Instance.BeforeDestruction;
end;

procedure EndDestruction(Instance: TObject); inline;
begin
  if VmtOf(Instance)^.vFreeInstance <> PVmt(TObject)^.vFreeInstance then
    Instance.FreeInstance
  else
    ReleaseInstance(Instance);
end;
