{ Types, and the lists of their members. }

function ReflectType(Info: Pointer): TReflectedType;
begin
  Result.FInfo := Info;
  Result.FDescription := DescriptionOf(Info);
end;

function ReflectType(AClass: TClass): TReflectedType;
begin
  Result := ReflectType(GetClassRtti(AClass));
end;

function ReflectType(Instance: TObject): TReflectedType;
begin
  Result := ReflectType(GetClassRtti(Instance));
end;

function TReflectedType.Name: string;
begin
  Result := GetRttiClassName(FInfo);
end;

function TReflectedType.Kind: TTypeKind;
begin
  Result := KindOf(FInfo);
end;

function TReflectedType.Attributes: TReflectedAttributes;
begin
  if FDescription = nil then
    Exit(nil);
  Result := AllAttributes(PDescription(FDescription)^.Attributes);
end;

function TReflectedType.Attribute(AClass: TClass): TCustomAttribute;
begin
  if FDescription = nil then
    Exit(nil);
  Result := FirstAttribute(PDescription(FDescription)^.Attributes, AClass);
end;

generic function TReflectedType.Find<T>(out Found: T): Boolean;
begin
  Found := T(Attribute(T));
  Result := Found <> nil;
end;

function HasName(Entry: PEntry; const Name: string): Boolean;
begin
  Result := (Length(Entry^.Name^) = Length(Name)) and (UpCase(Entry^.Name^) = UpCase(Name));
end;

function Replaces(Own, Older: PEntry; List: TMemberList): Boolean;
begin
  Result := (Replacing in Own^.Traits) and HasName(Older, Own^.Name^) and
    ((List = PropertyList) or (Own^.Index = Older^.Index));
end;

procedure AddMembers(var Members: TReflectedMembers; Entries: PEntries; List: TMemberList);
var
  Index, Place, Older: SizeInt;
begin
  if Entries = nil then
    Exit;
  Older := Length(Members);
  for Index := 0 to Entries^.Count - 1 do
  begin
    Place := Older - 1;
    while (Place >= 0) and not Replaces(@Entries^.Items[Index], Members[Place].FEntry, List) do
      Dec(Place);
    if Place < 0 then
    begin
      Place := Length(Members);
      SetLength(Members, Place + 1);
    end;
    Members[Place].FEntry := @Entries^.Items[Index];
  end;
end;

function MembersOf(Description: PDescription; List: TMemberList): TReflectedMembers;
begin
  if Description = nil then
    Exit(nil);
  Result := MembersOf(Description^.Parent, List);
  AddMembers(Result, Description^.Members[List], List);
end;

function TReflectedType.Fields: TReflectedMembers;
begin
  Result := MembersOf(FDescription, FieldList);
end;

function TReflectedType.Properties: TReflectedMembers;
begin
  Result := MembersOf(FDescription, PropertyList);
end;

function TReflectedType.Methods: TReflectedMembers;
begin
  Result := MembersOf(FDescription, MethodList);
end;

function FindEntry(Description: PDescription; const Name: string): PEntry;
var
  Entries: PEntries;
  Index: SizeInt;
begin
  if Description = nil then
    Exit(nil);
  for Entries in Description^.Members do
    if Entries <> nil then
      for Index := 0 to Entries^.Count - 1 do
        if HasName(@Entries^.Items[Index], Name) then
          Exit(@Entries^.Items[Index]);
  Result := FindEntry(Description^.Parent, Name);
end;

function TReflectedType.Member(const AName: string): TReflectedMember;
begin
  Result.FEntry := FindEntry(FDescription, AName);
end;
