{ What a member says of itself, and the way to its value or its code. }

procedure FailWithCode(Code: LongInt); external name 'FPC_HANDLEERROR';

const
  InvalidCastError = 219;
  NoName: string[1] = '';
  NoEntry: TEntry = (Name: @NoName; Info: nil; Attributes: nil; Parameters: nil; Accessors: (0, 0);
    Index: 0; TableOffset: 0; Access: (NoAccess, NoAccess); Visibility: vcPrivate; Traits: []);

function EntryOf(const Member: TReflectedMember): PEntry;
begin
  if Member.FEntry = nil then
    Exit(@NoEntry);
  Result := Member.FEntry;
end;

function TReflectedMember.Exists: Boolean;
begin
  Result := FEntry <> nil;
end;

function TReflectedMember.Name: string;
begin
  Result := EntryOf(Self)^.Name^;
end;

function TReflectedMember.Visibility: TVisibilityClass;
begin
  Result := EntryOf(Self)^.Visibility;
end;

function TReflectedMember.ValueType: Pointer;
begin
  Result := EntryOf(Self)^.Info;
end;

function TReflectedMember.TypeName: string;
begin
  Result := GetRttiClassName(ValueType);
end;

function TReflectedMember.Kind: TTypeKind;
begin
  Result := KindOf(ValueType);
end;

function TReflectedMember.Attributes: TReflectedAttributes;
begin
  Result := AllAttributes(EntryOf(Self)^.Attributes);
end;

function TReflectedMember.Attribute(AClass: TClass): TCustomAttribute;
begin
  Result := FirstAttribute(EntryOf(Self)^.Attributes, AClass);
end;

generic function TReflectedMember.Find<T>(out Found: T): Boolean;
begin
  Found := T(Attribute(T));
  Result := Found <> nil;
end;

function TReflectedMember.Parameters: TReflectedMembers;
begin
  Result := nil;
  AddMembers(Result, EntryOf(Self)^.Parameters, FieldList);
end;

function TReflectedMember.IsReadable: Boolean;
begin
  with EntryOf(Self)^ do
    Result := (Access[False] <> NoAccess) and not (Callable in Traits);
end;

function TReflectedMember.IsWritable: Boolean;
begin
  Result := EntryOf(Self)^.Access[True] <> NoAccess;
end;

function TReflectedMember.Index: LongInt;
begin
  Result := EntryOf(Self)^.Index;
end;

function TReflectedMember.IsIndexed: Boolean;
begin
  Result := Indexed in EntryOf(Self)^.Traits;
end;

{ How the setter takes its value: 0 by value, 1 as `const`, 2 by reference. }
function TReflectedMember.SetterMode: Byte;
begin
  with EntryOf(Self)^ do
    Result := Ord(SetsConst in Traits) + 2 * Ord(SetsReference in Traits);
end;

procedure TReflectedMember.Require(Holds: Boolean);
begin
  if not Holds then
    FailWithCode(InvalidCastError);
end;

{ For a field, Code is nil and Data is its address. }
function TReflectedMember.Accessor(Instance: Pointer; IsWriting: Boolean): TMethod;
begin
  Result.Code := nil;
  Result.Data := Instance;
  with EntryOf(Self)^ do
    case Access[IsWriting] of
      ByField: Result.Data := Instance + Accessors[IsWriting];
      ByCode: Result.Code := CodePointer(Accessors[IsWriting]);
      BySlot: Result.Code := PCodePointer(PPointer(Instance + TableOffset)^ + Accessors[IsWriting])^;
    end;
end;

function TReflectedMember.Address(Instance: Pointer): Pointer;
begin
  if (Instance = nil) or (EntryOf(Self)^.Access[False] <> ByField) then
    Exit(nil);
  Result := Accessor(Instance, False).Data;
end;

function TReflectedMember.Bind(Instance: Pointer): TMethod;
var
  Traits: TTraits;
begin
  Traits := EntryOf(Self)^.Traits;
  if not (Callable in Traits) or (Instance = nil) and not (WithoutSelf in Traits) then
    Exit(Default(TMethod));
  Result := Accessor(Instance, False);
  if WithoutSelf in Traits then
    Result.Data := nil
  else if OfClass in Traits then
    Result.Data := PPointer(Instance + EntryOf(Self)^.TableOffset)^;
end;
