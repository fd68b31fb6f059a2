{ Lifetimes that are driven by type information.

  Strings, dynamic arrays, interfaces and variants are handled here. A record,
  an object or an instance is handled by routines that the compiler generates
  for its type, and puts just before the type's table of managed fields. }

{$push}
{$ifndef FPC_REQUIRES_PROPER_ALIGNMENT}{$packrecords 1}{$endif}
type
  TValueRoutine = procedure(Value: Pointer);

  { A routine is nil if it has nothing to do. }
  PLifetimeRoutines = ^TLifetimeRoutines;
  TLifetimeRoutines = record
    Prepare: TValueRoutine; { turns zeros into a value }
    Initialize: TValueRoutine;
    Finalize: TValueRoutine;
    Retain: TValueRoutine;
    Assign: procedure(Dest, Source: Pointer);
  end;

  PRecordData = ^TRecordData;
  TRecordData = record
    ManagedFields: Pointer; { nil in that table itself }
    Size: LongInt;
  end;

  PArrayData = ^TArrayData;
  TArrayData = record
    Size: SizeInt;
    Count: SizeInt; { of all dimensions together }
    Element: PPointer;
  end;
{$pop}

  { Values of one type that lie side by side. That type is not a static array. }
  TRun = record
    Kind: TTypeKind;
    Info: Pointer;
    Count: SizeInt;
    Stride: SizeInt; { zero for a simple type that is not managed }
    Routines: PLifetimeRoutines; { nil unless a record or an object }
  end;

const
  CountedStringKinds = [tkAString, tkWString, tkUString];
  { A reference to a counted class. No variable is of a helper type. }
  tkCounted = tkHelper;

function KindOf(Info: Pointer): TTypeKind; inline;
begin
  Result := TTypeKind(PByte(Info)^);
end;

{ What follows the kind and the name. }
function TypeDataOf(Info: Pointer): Pointer; inline;
begin
  Result := Info + 2 + PByte(Info)[1];
{$ifdef FPC_REQUIRES_PROPER_ALIGNMENT}
  Result := Align(Result, SizeOf(QWord));
{$endif}
end;

function RoutinesBefore(ManagedFields: Pointer): PLifetimeRoutines; inline;
begin
  Result := ManagedFields - SizeOf(TLifetimeRoutines);
end;

procedure DescribeRun(out Run: TRun; Info: Pointer; Count: SizeInt);
var
  Items: PArrayData;
  Fields: PRecordData;
begin
  Run.Stride := 0;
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
        Fields := TypeDataOf(Info);
        Run.Stride := Fields^.Size;
        if Fields^.ManagedFields <> nil then
          Info := Fields^.ManagedFields;
        Run.Routines := RoutinesBefore(Info);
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

{ Makes values of memory that is already zero. }
procedure PrepareArray(P, Info: Pointer; Count: SizeInt);
var
  Run: TRun;
begin
  DescribeRun(Run, Info, Count);
  if Run.Routines <> nil then
    ApplyToRun(Run, P, Run.Routines^.Prepare);
end;

procedure InitializeArray(P, Info: Pointer; Count: SizeInt);
var
  Run: TRun;
begin
  DescribeRun(Run, Info, Count);
  if Run.Routines <> nil then
    ApplyToRun(Run, P, Run.Routines^.Initialize)
  else if Run.Kind in CountedStringKinds + [tkDynArray, tkInterface, tkCounted, tkVariant] then
    FillChar(P^, Run.Count * Run.Stride, 0);
end;

procedure FinalizeArray(P, Info: Pointer; Count: SizeInt);
var
  Run: TRun;
  Index: SizeInt;
begin
  DescribeRun(Run, Info, Count);
  case Run.Kind of
    tkAString, tkWString, tkUString:
      for Index := 0 to Run.Count - 1 do
        StringClear(PPointer(P)[Index]);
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
      ApplyToRun(Run, P, Run.Routines^.Finalize);
  end;
end;

procedure RetainArray(P, Info: Pointer; Count: SizeInt);
var
  Run: TRun;
  Index: SizeInt;
begin
  DescribeRun(Run, Info, Count);
  case Run.Kind of
    tkAString, tkWString, tkUString:
      for Index := 0 to Run.Count - 1 do
        StringRetain(PPointer(P)[Index]);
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
      ApplyToRun(Run, P, Run.Routines^.Retain);
  end;
end;

procedure AssignOne(const Run: TRun; Dest, Source: Pointer);
begin
  if Run.Kind in CountedStringKinds then
    StringAssign(PPointer(Dest)^, PPointer(Source)^)
  else if Run.Kind = tkDynArray then
    DynArrayAssign(PPointer(Dest)^, PPointer(Source)^, Run.Info)
  else if Run.Kind = tkInterface then
    InterfaceAssign(PPointer(Dest)^, PPointer(Source)^)
  else if Run.Kind = tkCounted then
    CountedAssign(PPointer(Dest)^, PPointer(Source)^)
  else if Run.Kind = tkVariant then
    VariantCopy(PVarData(Dest)^, PVarData(Source)^)
  else if (Run.Routines <> nil) and Assigned(Run.Routines^.Assign) then
    Run.Routines^.Assign(Dest, Source)
  else
    Move(Source^, Dest^, Run.Stride);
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

{ The library imports this, and expects the size of the value. }
function CopyValue(Source, Dest, Info: Pointer): SizeInt; [public, alias: 'FPC_COPY'];
var
  Run: TRun;
begin
  CopyArray(Dest, Source, Info, 1);
  DescribeRun(Run, Info, 1);
  Result := Run.Count * Run.Stride;
end;
