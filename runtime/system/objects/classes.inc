{ The life of an instance, and what a class knows about itself. }

{$push}
{$ifndef FPC_REQUIRES_PROPER_ALIGNMENT}{$packrecords 1}{$endif}
type
  PClassData = ^TClassData;
  TClassData = record
    Vmt: PVmt;
    Parent: PPointer;
    PropertyCount: SmallInt;
    UnitName: ShortString;
  end;
{$pop}

function SameIdentifier(const Left, Right: ShortString): Boolean;
var
  Index: SizeInt;
begin
  if Length(Left) <> Length(Right) then
    Exit(False);
  for Index := 1 to Length(Left) do
    if (Left[Index] <> Right[Index]) and (UpCase(Left[Index]) <> UpCase(Right[Index])) then
      Exit(False);
  Result := True;
end;

function VmtOf(Instance: TObject): PVmt; inline;
begin
  Result := PPVmt(Instance)^;
end;

function TVmt.GetParent: PVmt;
begin
  if vParentRef = nil then
    Exit(nil);
  Result := vParentRef^;
end;

{ Turns zeros into an instance. }
function StampInstance(Memory: Pointer; Vmt: PVmt): TObject; inline;
begin
  PPVmt(Memory)^ := Vmt;
  PrepareFields(Memory, Vmt);
  Result := TObject(Memory);
end;

constructor TObject.Create;
begin
end;

destructor TObject.Destroy;
begin
end;

function AllocatePlainInstance(Kind: TClass; Size: SizeUInt): TObject; inline;
begin
  Result := TObject(HeapAllocateZeroed(Size));
  if Result <> nil then
    PClass(Result)^ := Kind;
end;

function AllocateInstance(Kind: TClass; Size: SizeUInt): TObject; inline;
begin
  Result := AllocatePlainInstance(Kind, Size);
  if Result <> nil then
    PrepareFields(Pointer(Result), PVmt(Kind));
end;

class function TObject.NewInstance: TObject;
begin
  Result := AllocateInstance(Self, InstanceSize);
end;

class function TObject.InitInstance(Instance: Pointer): TObject;
begin
  FillChar(Instance^, InstanceSize, 0);
  Result := StampInstance(Instance, PVmt(Self));
end;

var
  { Set once there is a weak reference. }
  ForgetInstance: procedure(Instance: Pointer);

procedure TObject.CleanupInstance;
begin
  if Rarely(Assigned(ForgetInstance)) then
    ForgetInstance(Pointer(Self));
  FinalizeFields(Pointer(Self), VmtOf(Self));
{$if FPC_FULLVERSION >= 30301}
  ReleaseMonitor(Self);
{$endif}
end;

procedure ReleaseInstance(Instance: TObject); inline;
begin
  Instance.CleanupInstance;
  HeapFree(Pointer(Instance));
end;

procedure TObject.FreeInstance;
begin
  ReleaseInstance(Self);
end;

{ The instance is complete. }
procedure DestroyInstance(Instance: Pointer);
begin
  TObject(Instance).Destroy;
end;

procedure TObject.Free;
begin
  if Self <> nil then
    DestroyInstance(Pointer(Self));
end;

{$if FPC_FULLVERSION >= 30301}
procedure TObject.DisposeOf;
begin
  Free;
end;

function TObject.GetDisposed: Boolean;
begin
  Result := False;
end;

procedure TObject.CheckDisposed;
begin
end;

class function TObject.ClassNameIs(const Name: AnsiString): Boolean;
begin
  Result := ClassNameIs(ShortString(Name));
end;
{$endif}

procedure TObject.AfterConstruction;
begin
end;

procedure TObject.BeforeDestruction;
begin
end;

function TObject.SafeCallException(ExceptObject: TObject; ExceptAddr: CodePointer): HResult;
begin
  Result := E_UNEXPECTED;
end;

function TObject.Equals(Obj: TObject): Boolean;
begin
  Result := Obj = Self;
end;

function TObject.GetHashCode: PtrInt;
begin
  Result := PtrInt(Self);
end;

function TObject.ToString: AnsiString;
begin
  Result := VmtOf(Self)^.vClassName^;
end;

class function TObject.ClassType: TClass;
begin
  Result := Self;
end;

class function TObject.ClassParent: TClass;
begin
  Result := TClass(PVmt(Self)^.vParent);
end;

class function TObject.ClassInfo: Pointer;
begin
  Result := PVmt(Self)^.vTypeInfo;
end;

class function TObject.ClassName: ShortString;
begin
  Result := PVmt(Self)^.vClassName^;
end;

class function TObject.ClassNameIs(const Name: ShortString): Boolean;
begin
  Result := SameIdentifier(PVmt(Self)^.vClassName^, Name);
end;

class function TObject.UnitName: AnsiString;
begin
  if ClassInfo = nil then
    Exit('');
  Result := PClassData(TypeDataOf(ClassInfo))^.UnitName;
end;

class function TObject.QualifiedClassName: AnsiString;
begin
  Result := UnitName;
  if Result <> '' then
    Result := Result + '.';
  Result := Result + ClassName;
end;

class function TObject.InstanceSize: SizeInt;
begin
  Result := PVmt(Self)^.vInstanceSize;
end;

class function TObject.InheritsFrom(AClass: TClass): Boolean;
var
  Vmt: PVmt;
begin
  Vmt := PVmt(Self);
  while Vmt <> nil do
  begin
    if Vmt = PVmt(AClass) then
      Exit(True);
    Vmt := Vmt^.vParent;
  end;
  Result := False;
end;

function ObjectIs(Instance: TObject; Kind: TClass): Boolean; inline;
begin
  Result := (Instance <> nil) and Inherits(VmtOf(Instance), PVmt(Kind));
end;

function ObjectAs(Instance: TObject; Kind: TClass): TObject; inline;
begin
  if (Instance <> nil) and not Inherits(VmtOf(Instance), PVmt(Kind)) then
  begin
{$if FPC_FULLVERSION >= 30301}
    NoteFailedCast(Instance, Kind);
{$endif}
    FailInvalidCast;
  end;
  Result := Instance;
end;

function LiveInstance(Instance: Pointer): Pointer; inline;
begin
  if Instance = nil then
    FailObjectCheck;
  Result := Instance;
end;

function LiveObject(Address: Pointer; VmtOffset: SizeInt; Expected: PVmt): Pointer;
var
  Table: PVmt;
begin
  Table := PPointer(LiveInstance(Address) + VmtOffset)^;
  if (Table = nil) or (Table^.vInstanceSize + Table^.vInstanceSize2 <> 0) then
    FailObjectCheck;
  while (Expected <> nil) and (Table <> Expected) do
  begin
    Table := Table^.vParent;
    if Table = nil then
      FailInvalidCast;
  end;
  Result := Address;
end;

procedure FailMissingSlot(Complaint: PChar);
const
  AbstractCall = 211;
begin
  WriteLn(StdErr, Complaint);
  RunError(AbstractCall);
end;
