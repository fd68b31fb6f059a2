{ Counting references to COM interfaces, and converting between interfaces and instances. }

const
  UnknownIID: TGuid = '{00000000-0000-0000-C000-000000000046}';

procedure InterfaceRetain(Value: Pointer);
begin
  if Value <> nil then
    IInterface(Value)._AddRef;
end;

procedure InterfaceRelease(Value: Pointer);
begin
  if Value <> nil then
    IInterface(Value)._Release;
end;

procedure InterfaceClear(var Value: Pointer);
begin
  InterfaceAssign(Value, nil);
end;

procedure InterfaceAssign(var Dest: Pointer; Source: Pointer);
var
  Old: Pointer;
begin
  InterfaceRetain(Source);
  Old := Dest;
  Dest := Source;
  InterfaceRelease(Old);
end;

{ A retained reference, or nil. }
function AskInterface(Source: Pointer; constref IID: TGuid): Pointer;
begin
  Result := nil;
  if (Source <> nil) and (IInterface(Source).QueryInterface(IID, Result) <> S_OK) then
    Result := nil;
end;

{ The same. The instance's own QueryInterface has the first word. }
function AskInstance(Instance: TObject; constref IID: TGuid): Pointer;
begin
  if Instance = nil then
    Exit(nil);
  Instance.GetInterfaceWeak(UnknownIID, Result);
  Result := AskInterface(Result, IID);
  if Result = nil then
    Instance.GetInterface(IID, Result);
end;

{ Releases an answer, and says whether there was one. }
function Discard(Answer: Pointer): Boolean;
begin
  InterfaceRelease(Answer);
  Result := Answer <> nil;
end;

{ Stores the answer to an "as" on Source, taking over its reference. }
procedure Accept(var Dest: Pointer; Source, Answer: Pointer);
var
  Old: Pointer;
begin
  if (Source <> nil) and (Answer = nil) then
    FailInvalidCast;
  Old := Dest;
  Dest := Answer;
  InterfaceRelease(Old);
end;

function ObjectSupports(Instance: TObject; constref IID: TGuid): Boolean;
begin
  Result := Discard(AskInstance(Instance, IID));
end;

function ObjectAsInterface(Instance: TObject; constref IID: TGuid): IInterface;
var
  Answer: Pointer;
begin
  Answer := AskInstance(Instance, IID);
{$if FPC_FULLVERSION >= 30301}
  if (Instance <> nil) and (Answer = nil) then
    NoteFailedCast(Instance, IID.AsString);
{$endif}
  Accept(Pointer(Result), Pointer(Instance), Answer);
end;

function ObjectSupportsCorba(Instance: TObject; const Name: ShortString): Boolean;
begin
  Result := (Instance <> nil) and (Instance.GetInterfaceEntryByStr(Name) <> nil);
end;

function ObjectAsCorba(Instance: TObject; const Name: ShortString): Pointer;
begin
  Result := nil;
  if (Instance <> nil) and not Instance.GetInterfaceByStr(Name, Result) then
  begin
{$if FPC_FULLVERSION >= 30301}
    NoteFailedCast(Instance, Name);
{$endif}
    FailInvalidCast;
  end;
end;

function InterfaceSupports(const Source: IInterface; constref IID: TGuid): Boolean;
begin
  Result := Discard(AskInterface(Pointer(Source), IID));
end;

function InterfaceAsInterface(const Source: IInterface; constref IID: TGuid): IInterface;
var
  Answer: Pointer;
begin
  Answer := AskInterface(Pointer(Source), IID);
{$if FPC_FULLVERSION >= 30301}
  if (Source <> nil) and (Answer = nil) then
    NoteFailedCast(InterfaceToObject(Source), IID.AsString);
{$endif}
  Accept(Pointer(Result), Pointer(Source), Answer);
end;

function InterfaceToObject(const Source: IInterface): TObject;
begin
  Result := TObject(AskInterface(Pointer(Source), IObjectInstance));
end;

function InterfaceIs(const Source: IInterface; Kind: TClass): Boolean;
begin
  Result := ObjectIs(InterfaceToObject(Source), Kind);
end;

function InterfaceAsObject(const Source: IInterface; Kind: TClass): TObject;
begin
  Result := InterfaceToObject(Source);
  if (Source <> nil) and not ObjectIs(Result, Kind) then
  begin
{$if FPC_FULLVERSION >= 30301}
    NoteFailedCast(Result, Kind);
{$endif}
    FailInvalidCast;
  end;
end;

function AnswerQuery(Instance: TObject; constref IID: TGuid; out Obj): LongInt;
begin
  if Instance.GetInterface(IID, Obj) then
    Result := S_OK
  else
    Result := LongInt(E_NOINTERFACE);
end;

{ Returns the new count. It pays for an atomic operation only once a second thread exists. }
function ChangeCount(var Count: LongInt; Change: LongInt): LongInt; inline;
begin
  if PlatformHasOtherThreads then
    Exit(AtomicAdd(Count, Change) + Change);
  Inc(Count, Change);
  Result := Count;
end;

function TInterfacedObject.QueryInterface(constref IID: TGuid; out Obj): LongInt; winapi;
begin
  Result := AnswerQuery(Self, IID, Obj);
end;

{$if FPC_FULLVERSION >= 30301}
{ A destructor may itself take and drop a reference. The count then stays negative. }
function TInterfacedObject._AddRef: LongInt; winapi;
begin
  if FRefCount < 0 then
    Exit(FRefCount);
  Result := ChangeCount(FRefCount, 1);
end;

function TInterfacedObject._Release: LongInt; winapi;
begin
  if FRefCount <= 0 then
    Exit(FRefCount);
  Result := ChangeCount(FRefCount, -1);
  if Result = 0 then
  begin
    FRefCount := -1;
    DestroyInstance(Pointer(Self));
  end;
end;
{$else}
function TInterfacedObject._AddRef: LongInt; winapi;
begin
  Result := ChangeCount(FRefCount, 1);
end;

function TInterfacedObject._Release: LongInt; winapi;
begin
  Result := ChangeCount(FRefCount, -1);
  { A destructor may itself take and drop a reference. }
  if (Result = 0) and (ChangeCount(FDestroyCount, 1) = 1) then
    DestroyInstance(Pointer(Self));
end;
{$endif}

destructor TInterfacedObject.Destroy;
begin
  FRefCount := 0;
{$if FPC_FULLVERSION < 30301}
  FDestroyCount := 0;
{$endif}
  inherited Destroy;
end;

{ The constructor holds a reference, so that it may pass Self as an interface. }
class function TInterfacedObject.NewInstance: TObject;
begin
  Result := inherited NewInstance;
  if Result <> nil then
    TInterfacedObject(Result).FRefCount := 1;
end;

procedure TInterfacedObject.AfterConstruction;
begin
  ChangeCount(FRefCount, -1);
end;

procedure TInterfacedObject.BeforeDestruction;
begin
{$if FPC_FULLVERSION >= 30301}
  if FRefCount > 0 then
{$else}
  if FRefCount <> 0 then
{$endif}
    FailWithCode(RuntimeErrorExitCodes[reInvalidPtr]);
end;

constructor TAggregatedObject.Create(const AController: IUnknown);
begin
  inherited Create;
  FController := Pointer(AController);
end;

function TAggregatedObject.GetController: IUnknown;
begin
  Result := IUnknown(FController);
end;

function TAggregatedObject.QueryInterface(constref IID: TGuid; out Obj): LongInt; winapi;
begin
  Result := IUnknown(FController).QueryInterface(IID, Obj);
end;

function TAggregatedObject._AddRef: LongInt; winapi;
begin
  Result := IUnknown(FController)._AddRef;
end;

function TAggregatedObject._Release: LongInt; winapi;
begin
  Result := IUnknown(FController)._Release;
end;

function TContainedObject.QueryInterface(constref IID: TGuid; out Obj): LongInt; winapi;
begin
  Result := AnswerQuery(Self, IID, Obj);
end;
