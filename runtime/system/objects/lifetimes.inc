{ Lifetimes that are driven by type information.

  Strings, dynamic arrays, interfaces and variants are handled here. A record or
  an object is handled by routines that the compiler generates for its type. If
  the program made the type information, its table of managed fields is walked. }

{$push}
{$ifndef FPC_REQUIRES_PROPER_ALIGNMENT}{$packrecords 1}{$endif}
type
  TValueRoutine = procedure(Value: Pointer);

  PManagedField = ^TManagedField;
  TManagedField = record
    Info: PPointer;
    Offset: SizeInt;
  end;

  TManagementOperators = record
    Initialize, Finalize, AddRef: TValueRoutine;
    Copy: procedure(Source, Dest: Pointer);
  end;

  PRecordData = ^TRecordData;
  TRecordData = record
    ManagedFields: Pointer; { nil in that table itself, which alone has all these fields }
    Size: LongInt;
    InitializedFields: Pointer;
    Operators: ^TManagementOperators;
    FieldCount: LongInt;
    Fields: array[0..0] of TManagedField;
  end;

  PArrayData = ^TArrayData;
  TArrayData = record
    Size: SizeInt;
    Count: SizeInt; { of all dimensions together }
    Element: PPointer;
  end;
{$pop}

  { What the compiler puts at the Info of a record's first managed field. }
  PValueRoutines = ^TValueRoutines;
  TValueRoutines = record
    FieldInfo, Mark: Pointer;
    Prepare: TValueRoutine; { turns zeros into a value; nil if they are one }
    Initialize: TValueRoutine;
    Finalize: TValueRoutine;
    Retain: TValueRoutine;
    Assign: procedure(Dest, Source: Pointer);
  end;

  TLifetimeStep = procedure(P, Info: Pointer; Count: SizeInt);

  { Values of one type that lie side by side. That type is not a static array. }
  TRun = record
    Kind: TTypeKind;
    Info: Pointer;
    Count: SizeInt;
    Stride: SizeInt; { zero for a simple type that is not managed }
    Table: PRecordData; { nil unless a record or an object }
    Routines: PValueRoutines; { nil if the table must be walked }
  end;

const
  LongStringKinds = [tkAString, tkWString, tkUString];
  { A reference to a counted class. No variable is of a helper type. }
  tkCounted = tkHelper;
  { Added to a table's address, it gives a word that no program has by chance. }
  ShortcutMark = $3A5C7;

function KindOf(Info: Pointer): TTypeKind; inline;
begin
  Result := TTypeKind(PByte(Info)^);
end;

{ What follows the kind, the name and, in the main branch of fpc, the attributes. }
function TypeDataOf(Info: Pointer): Pointer; inline;
begin
  Result := Info + 2 + PByte(Info)[1];
{$ifdef FPC_REQUIRES_PROPER_ALIGNMENT}
  Result := Align(Result, SizeOf(QWord));
{$endif}
{$if defined(VER3_3) and defined(FPC_REQUIRES_PROPER_ALIGNMENT)}
  Inc(Result, SizeOf(QWord));
{$elseif defined(VER3_3)}
  Inc(Result, SizeOf(Pointer));
{$endif}
end;

{ Whether the compiler wrote more after Cell, for the table at Owner. It aligns
  such a cell to two words, so this never reads from another page than Cell's. }
function HasShortcuts(Cell, Owner: Pointer): Boolean; inline;
begin
  if Rarely(Cell = nil) or Rarely(PtrUInt(Cell) and (2 * SizeOf(Pointer) - 1) <> 0) then
    Exit(False);
  Result := PPointer(Cell)[1] = Owner + ShortcutMark;
end;

procedure DescribeRun(out Run: TRun; Info: Pointer; Count: SizeInt);
var
  Items: PArrayData;
begin
  Run.Stride := 0;
  Run.Table := nil;
  Run.Routines := nil;
  while KindOf(Info) = tkArray do
  begin
    Items := TypeDataOf(Info);
    Count := Count * Items^.Count;
    if Items^.Count > 0 then
      Run.Stride := Items^.Size div Items^.Count;
    Info := Items^.Element^;
  end;
  Run.Kind := KindOf(Info);
  Run.Info := Info;
  Run.Count := Count;
  case Run.Kind of
    tkAString, tkWString, tkUString, tkDynArray, tkInterface, tkCounted:
      Run.Stride := SizeOf(Pointer);
    tkVariant:
      Run.Stride := SizeOf(TVarData);
    tkRecord, tkObject:
      begin
        if PRecordData(TypeDataOf(Info))^.ManagedFields <> nil then
          Info := PRecordData(TypeDataOf(Info))^.ManagedFields;
        Run.Table := TypeDataOf(Info);
        Run.Stride := Run.Table^.Size;
        if (Run.Table^.FieldCount > 0) and HasShortcuts(Run.Table^.Fields[0].Info, Info) then
          Run.Routines := PValueRoutines(Run.Table^.Fields[0].Info);
      end;
  end;
end;

procedure ApplyToRun(const Run: TRun; First: Pointer; Routine: TValueRoutine);
var
  Index: SizeInt;
begin
  if Assigned(Routine) then
    for Index := 0 to Run.Count - 1 do
      Routine(First + Index * Run.Stride);
end;

procedure ApplyToFields(Value: Pointer; Table: PRecordData; Step: TLifetimeStep);
var
  Index: SizeInt;
begin
  for Index := 0 to Table^.FieldCount - 1 do
    with PManagedField(@Table^.Fields)[Index] do
      Step(Value + Offset, Info^, 1);
end;

function OperatorsOf(Table: PRecordData): TManagementOperators;
begin
  if Table^.Operators = nil then
    Exit(Default(TManagementOperators));
  Result := Table^.Operators^;
end;

{ Takes a step on the fields of each record. An operator always sees live fields. }
procedure WalkRun(const Run: TRun; First: Pointer; Before: TValueRoutine; Step: TLifetimeStep;
  After: TValueRoutine);
var
  Index: SizeInt;
begin
  if (Run.Table^.FieldCount = 0) and (Run.Table^.Operators = nil) then
    Exit;
  for Index := 0 to Run.Count - 1 do
  begin
    if Assigned(Before) then
      Before(First + Index * Run.Stride);
    ApplyToFields(First + Index * Run.Stride, Run.Table, Step);
    if Assigned(After) then
      After(First + Index * Run.Stride);
  end;
end;

{ Makes values of memory that is already zero. }
procedure PrepareArray(P, Info: Pointer; Count: SizeInt);
var
  Run: TRun;
begin
  DescribeRun(Run, Info, Count);
  if Run.Routines <> nil then
    ApplyToRun(Run, P, Run.Routines^.Prepare)
  else if Run.Table <> nil then
    WalkRun(Run, P, nil, @PrepareArray, OperatorsOf(Run.Table).Initialize);
end;

procedure InitializeArray(P, Info: Pointer; Count: SizeInt);
var
  Run: TRun;
begin
  DescribeRun(Run, Info, Count);
  if Run.Routines <> nil then
    ApplyToRun(Run, P, Run.Routines^.Initialize)
  else if Run.Table <> nil then
    WalkRun(Run, P, nil, @InitializeArray, OperatorsOf(Run.Table).Initialize)
  else if Run.Kind in LongStringKinds + [tkDynArray, tkInterface, tkCounted, tkVariant] then
    FillChar(P^, Run.Count * Run.Stride, 0);
end;

procedure FinalizeArray(P, Info: Pointer; Count: SizeInt);
var
  Run: TRun;
  Index: SizeInt;
begin
  DescribeRun(Run, Info, Count);
  case Run.Kind of
    tkAString, tkUString:
      for Index := 0 to Run.Count - 1 do
        StringClear(PPointer(P)[Index]);
    tkWString:
      for Index := 0 to Run.Count - 1 do
        PWideString(P)[Index] := '';
    tkDynArray:
      for Index := 0 to Run.Count - 1 do
        DynArrayClear(PPointer(P)[Index], Run.Info);
    tkInterface:
      ApplyToRun(Run, P, TValueRoutine(@InterfaceClear));
    tkCounted:
      ApplyToRun(Run, P, TValueRoutine(@CountedClear));
    tkVariant:
      ApplyToRun(Run, P, TValueRoutine(@VariantClear));
    tkRecord, tkObject:
      if Run.Routines <> nil then
        ApplyToRun(Run, P, Run.Routines^.Finalize)
      else
        WalkRun(Run, P, OperatorsOf(Run.Table).Finalize, @FinalizeArray, nil);
  end;
end;

{ Assignment shares or copies, as the target's WideString needs. }
procedure RetainWideString(var S: Pointer);
var
  Borrowed: Pointer;
begin
  Borrowed := S;
  S := nil;
  WideString(S) := WideString(Borrowed);
end;

procedure RetainArray(P, Info: Pointer; Count: SizeInt);
var
  Run: TRun;
  Index: SizeInt;
begin
  DescribeRun(Run, Info, Count);
  case Run.Kind of
    tkAString, tkUString:
      for Index := 0 to Run.Count - 1 do
        StringRetain(PPointer(P)[Index]);
    tkWString:
      for Index := 0 to Run.Count - 1 do
        RetainWideString(PPointer(P)[Index]);
    tkDynArray:
      for Index := 0 to Run.Count - 1 do
        DynArrayRetain(PPointer(P)[Index]);
    tkInterface:
      for Index := 0 to Run.Count - 1 do
        InterfaceRetain(PPointer(P)[Index]);
    tkCounted:
      for Index := 0 to Run.Count - 1 do
        CountedRetain(PPointer(P)[Index]);
    tkVariant:
      ApplyToRun(Run, P, TValueRoutine(@VariantAddRef));
    tkRecord, tkObject:
      if Run.Routines <> nil then
        ApplyToRun(Run, P, Run.Routines^.Retain)
      else
        WalkRun(Run, P, nil, @RetainArray, OperatorsOf(Run.Table).AddRef);
  end;
end;

{ The library imports this, and expects the size of the value. }
function CopyValue(Source, Dest, Info: Pointer): SizeInt; [public, alias: 'FPC_COPY'];
var
  Run: TRun;
begin
  CopyArray(Dest, Source, Info, 1);
  DescribeRun(Run, Info, 1);
  Result := Run.Count * Run.Stride;
end;

{ The fields are listed in the order of their offsets. }
procedure AssignFields(Dest, Source: Pointer; Table: PRecordData);
var
  Index, Done: SizeInt;
begin
  Done := 0;
  for Index := 0 to Table^.FieldCount - 1 do
    with PManagedField(@Table^.Fields)[Index] do
    begin
      Move((Source + Done)^, (Dest + Done)^, Offset - Done);
      Done := Offset + CopyValue(Source + Offset, Dest + Offset, Info^);
    end;
  Move((Source + Done)^, (Dest + Done)^, Table^.Size - Done);
end;

procedure AssignOne(const Run: TRun; Dest, Source: Pointer);
begin
  if Run.Kind in [tkAString, tkUString] then
    StringAssign(PPointer(Dest)^, PPointer(Source)^)
  else if Run.Kind = tkWString then
    PWideString(Dest)^ := PWideString(Source)^
  else if Run.Kind = tkDynArray then
    DynArrayAssign(PPointer(Dest)^, PPointer(Source)^, Run.Info)
  else if Run.Kind = tkInterface then
    InterfaceAssign(PPointer(Dest)^, PPointer(Source)^)
  else if Run.Kind = tkCounted then
    CountedAssign(PPointer(Dest)^, PPointer(Source)^)
  else if Run.Kind = tkVariant then
    VariantCopy(PVarData(Dest)^, PVarData(Source)^)
  else if Run.Routines <> nil then
    Run.Routines^.Assign(Dest, Source)
  else if Run.Table = nil then
    Move(Source^, Dest^, Run.Stride)
  else if Assigned(OperatorsOf(Run.Table).Copy) then
    OperatorsOf(Run.Table).Copy(Source, Dest)
  else
    AssignFields(Dest, Source, Run.Table);
end;

procedure CopyArray(Dest, Source, Info: Pointer; Count: SizeInt);
var
  Run: TRun;
  Index: SizeInt;
begin
  DescribeRun(Run, Info, Count);
  for Index := 0 to Run.Count - 1 do
    AssignOne(Run, Dest + Index * Run.Stride, Source + Index * Run.Stride);
end;

procedure ValueInitialize(Value, Info: Pointer); [public, alias: 'FPC_INITIALIZE'];
begin
  InitializeArray(Value, Info, 1);
end;

procedure ValueFinalize(Value, Info: Pointer); [public, alias: 'FPC_FINALIZE', alias: 'FPC_DECREF'];
begin
  FinalizeArray(Value, Info, 1);
end;

procedure ValueRetain(Value, Info: Pointer); [public, alias: 'FPC_ADDREF'];
begin
  RetainArray(Value, Info, 1);
end;

procedure ValueAssign(Dest, Source, Info: Pointer);
begin
  CopyArray(Dest, Source, Info, 1);
end;

{$if FPC_FULLVERSION >= 30301}
procedure AddRefArray(P, Info: Pointer; Count: SizeInt);
begin
  RetainArray(P, Info, Count);
end;
{$endif}
