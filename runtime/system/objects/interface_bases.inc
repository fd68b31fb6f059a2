{ The base classes for interfaces that 3.3.1 adds. }

const
  Uncounted = -1;

function TNoRefCountObject.QueryInterface(constref IID: TGuid; out Obj): LongInt; winapi;
begin
  Result := AnswerQuery(Self, IID, Obj);
end;

function TNoRefCountObject._AddRef: LongInt; winapi;
begin
  Result := Uncounted;
end;

function TNoRefCountObject._Release: LongInt; winapi;
begin
  Result := Uncounted;
end;

constructor TInterfaceThunk.Create(aCallback: TThunkCallback);
begin
  FCallback := aCallback;
end;

{ The callback's owner is asked first, then the instance, and then the event. }
function TInterfaceThunk.QueryInterface(constref IID: TGuid; out Obj): LongInt; winapi;
var
  Owner: TObject;
begin
  Owner := TObject(TMethod(FCallback).Data);
  if ((Owner <> nil) and Owner.GetInterface(IID, Obj)) or GetInterface(IID, Obj) then
    Exit(S_OK);
  Result := LongInt(E_NOINTERFACE);
  if Assigned(FOnQueryInterface) then
    FOnQueryInterface(IID, Result, Obj);
end;

procedure TInterfaceThunk.Thunk(aMethod: LongInt; aCount: LongInt; aData: PArgData);
begin
  if Assigned(FCallback) then
    FCallback(Pointer(Self), aMethod, aCount, aData);
end;

function TInterfaceThunk.InterfaceVMTOffset: Word;
begin
  Result := 0;
end;
