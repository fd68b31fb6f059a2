{ Asking an instance for an interface, by GUID or by name. }

type
  { The GUID, or else the name. }
  TInterfaceKey = record
    IID: PGuid;
    Name: PShortString;
  end;

  { Gets an instance or a CORBA interface. }
  TPlainGetter = function: Pointer of object;
  TCountedGetter = function: IInterface of object;

function TInterfaceEntry.GetIID: PGuid;
begin
  if IIDRef = nil then
    Exit(nil);
  Result := IIDRef^;
end;

function TInterfaceEntry.GetIIDStr: PShortString;
begin
  if IIDStrRef = nil then
    Exit(nil);
  Result := IIDStrRef^;
end;

function SameGuid(Left, Right: PGuid): Boolean; inline;
begin
  Result := (Left^.D1 = Right^.D1) and (CompareByte(Left^, Right^, SizeOf(TGuid)) = 0);
end;

function InterfaceKey(IID: PGuid; Name: PShortString): TInterfaceKey; inline;
begin
  Result.IID := IID;
  Result.Name := Name;
end;

function EntryMatches(const Entry: TInterfaceEntry; const Key: TInterfaceKey): Boolean; inline;
begin
  if Key.IID <> nil then
    Result := (Entry.IIDRef <> nil) and SameGuid(Entry.IID, Key.IID)
  else
    Result := (Entry.IIDStrRef <> nil) and (Entry.IIDStr^ = Key.Name^);
end;

function FindInterfaceEntry(Vmt: PVmt; const Key: TInterfaceKey): PInterfaceEntry;
var
  Index: SizeInt;
begin
  { A class has a table, perhaps empty, if any ancestor has. }
  while (Vmt <> nil) and (Vmt^.vIntfTable <> nil) do
  begin
    for Index := 0 to SizeInt(Vmt^.vIntfTable^.EntryCount) - 1 do
    begin
      Result := @Vmt^.vIntfTable^.Entries[Index];
      if EntryMatches(Result^, Key) then
        Exit;
    end;
    Vmt := Vmt^.vParent;
  end;
  Result := nil;
end;

{ The value of the property that an entry delegates to, retained if it is a COM interface. }
function ReadDelegate(Instance: TObject; const Entry: TInterfaceEntry): Pointer;
var
  Getter: TMethod;
  IsCounted: Boolean;
begin
  IsCounted := (Entry.IIDRef <> nil) and (Entry.IType <= etFieldValue);
  Result := nil;
  Getter.Data := Pointer(Instance);
  case Entry.IType of
    etVirtualMethodResult, etVirtualMethodClass:
      Getter.Code := PCodePointer(Pointer(VmtOf(Instance)) + Entry.IOffset)^;
    etStaticMethodResult, etStaticMethodClass:
      Getter.Code := Entry.IOffsetAsCodePtr;
  else
    Result := PPointer(Pointer(Instance) + Entry.IOffset)^;
    if IsCounted then
      InterfaceRetain(Result);
    Exit;
  end;
  if IsCounted then
    IInterface(Result) := TCountedGetter(Getter)()
  else
    Result := TPlainGetter(Getter)();
end;

{ Nil if there is none. A COM interface is retained if asked. }
function FindInterface(Instance: TObject; const Key: TInterfaceKey; Retain: Boolean): Pointer;
var
  Entry: PInterfaceEntry;
begin
  if (Key.IID <> nil) and SameGuid(Key.IID, @IObjectInstance) then
    Exit(Pointer(Instance));
  Entry := FindInterfaceEntry(VmtOf(Instance), Key);
  if Entry = nil then
    Exit(nil);
  if Entry^.IType = etStandard then
  begin
    Result := Pointer(Instance) + Entry^.IOffset;
    if Retain and (Entry^.IIDRef <> nil) then
      InterfaceRetain(Result);
    Exit;
  end;
  Result := ReadDelegate(Instance, Entry^);
  if (Result <> nil) and (Entry^.IType > etFieldValue) then
    Result := FindInterface(TObject(Result), Key, Retain)
  else if not Retain and (Entry^.IIDRef <> nil) then
    InterfaceRelease(Result);
end;

function TObject.GetInterface(const IID: TGuid; out Obj): Boolean;
begin
  Pointer(Obj) := FindInterface(Self, InterfaceKey(@IID, nil), True);
  Result := Pointer(Obj) <> nil;
end;

function TObject.GetInterfaceWeak(const IID: TGuid; out Obj): Boolean;
begin
  Pointer(Obj) := FindInterface(Self, InterfaceKey(@IID, nil), False);
  Result := Pointer(Obj) <> nil;
end;

function TObject.GetInterfaceByStr(const IIDStr: ShortString; out Obj): Boolean;
begin
  Pointer(Obj) := FindInterface(Self, InterfaceKey(nil, @IIDStr), True);
  Result := Pointer(Obj) <> nil;
end;

function TObject.GetInterface(const IIDStr: ShortString; out Obj): Boolean;
begin
  Result := GetInterfaceByStr(IIDStr, Obj);
end;

class function TObject.GetInterfaceEntry(const IID: TGuid): PInterfaceEntry;
begin
  Result := FindInterfaceEntry(PVmt(Self), InterfaceKey(@IID, nil));
end;

class function TObject.GetInterfaceEntryByStr(const IIDStr: ShortString): PInterfaceEntry;
begin
  Result := FindInterfaceEntry(PVmt(Self), InterfaceKey(nil, @IIDStr));
end;

class function TObject.GetInterfaceTable: PInterfaceTable;
begin
  Result := PVmt(Self)^.vIntfTable;
end;
