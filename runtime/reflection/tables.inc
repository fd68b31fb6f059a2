{ What the compiler writes for this unit, and the instances of attributes. }

{$push}{$minenumsize 1}{$packset 1}
type
  TAccess = (ByField, ByCode, BySlot, NoAccess);
  { A Replacing member takes the place of an inherited one of its name and Index. }
  TTraits = set of (OfClass, Indexed, Replacing, SetsConst, SetsReference, WithoutSelf, Callable);
  TMemberList = (FieldList, PropertyList, MethodList);
{$pop}

  PAttributeEntry = ^TAttributeEntry;
  TAttributeEntry = record
    Kind: TClass;
    Make: function: TCustomAttribute;
    Instance: PPointer;
  end;

  PAttributeEntries = ^TAttributeEntries;
  TAttributeEntries = record
    Count: SizeInt;
    Items: array[0..0] of TAttributeEntry;
  end;

  PEntries = ^TEntries;
  PEntry = ^TEntry;
  TEntry = record
    Name: PShortString;
    Info: Pointer;
    Attributes: PAttributeEntries;
    Parameters: PEntries;
    { For reading and for writing: an offset in the instance or its table, or code. }
    Accessors: array[Boolean] of PtrUInt;
    { A property's index, or a method's slot. }
    Index: LongInt;
    { Where the instance holds its table. }
    TableOffset: LongWord;
    Access: array[Boolean] of TAccess;
    Visibility: TVisibilityClass;
    Traits: TTraits;
  end;

  TEntries = record
    Count: SizeInt;
    Items: array[0..0] of TEntry;
  end;

  PDescription = ^TDescription;
  TDescription = record
    Info: Pointer;
    Parent: PDescription;
    Attributes: PAttributeEntries;
    Members: array[TMemberList] of PEntries;
  end;

  PDescriptions = ^TDescriptions;
  TDescriptions = record
    Count: SizeInt;
    Items: ^PDescription;
  end;

  PMadeAttribute = ^TMadeAttribute;
  TMadeAttribute = record
    Instance: PPointer;
    Next: PMadeAttribute;
  end;

var
  MadeAttributes: PMadeAttribute;
  { Set with the first, so that a program without any has no code to free them. }
  FreeAttributes: TProcedure;

function Descriptions: PDescriptions; external name 'WAGER_LIST_DESCRIPTIONS';

function DescriptionOf(Info: Pointer): PDescription;
var
  Index: SizeInt;
begin
  with Descriptions^ do
    for Index := 0 to Count - 1 do
      if Items[Index]^.Info = Info then
        Exit(Items[Index]);
  Result := nil;
end;

function KindOf(Info: Pointer): TTypeKind;
begin
  if Info = nil then
    Exit(tkUnknown);
  Result := TTypeKind(PByte(Info)^);
end;

procedure FreeMadeAttributes;
var
  Made: PMadeAttribute;
begin
  while MadeAttributes <> nil do
  begin
    Made := MadeAttributes;
    MadeAttributes := Made^.Next;
    TObject(InterlockedExchange(Made^.Instance^, nil)).Free;
    Dispose(Made);
  end;
end;

{ It is made when first asked for. Of two threads that race, one frees its instance. }
function InstanceOf(const Entry: TAttributeEntry): TCustomAttribute;
var
  Made: PMadeAttribute;
begin
  if Entry.Instance^ <> nil then
    Exit(TCustomAttribute(Entry.Instance^));
  Result := Entry.Make();
  if InterlockedCompareExchange(Entry.Instance^, Pointer(Result), nil) <> nil then
  begin
    Result.Free;
    Exit(TCustomAttribute(Entry.Instance^));
  end;
  FreeAttributes := @FreeMadeAttributes;
  New(Made);
  Made^.Instance := Entry.Instance;
  Made^.Next := InterlockedExchange(Pointer(MadeAttributes), Made);
end;

function AllAttributes(Entries: PAttributeEntries): TReflectedAttributes;
var
  Index: SizeInt;
begin
  Result := nil;
  if Entries <> nil then
    SetLength(Result, Entries^.Count);
  for Index := 0 to High(Result) do
    Result[Index] := InstanceOf(Entries^.Items[Index]);
end;

function FirstAttribute(Entries: PAttributeEntries; Kind: TClass): TCustomAttribute;
var
  Index: SizeInt;
begin
  if Entries <> nil then
    for Index := 0 to Entries^.Count - 1 do
      if Entries^.Items[Index].Kind.InheritsFrom(Kind) then
        Exit(InstanceOf(Entries^.Items[Index]));
  Result := nil;
end;
