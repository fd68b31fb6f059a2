{ What a [Weak] variable holds: a counted cell, which all weak references to one interface share.
  A table finds the cells of an instance, and empties them when it is destroyed. }

type
  PWeakCell = ^TWeakCell;
  PWeakCellMethods = ^TWeakCellMethods;

  { To compiled code it is a COM interface. }
  TWeakCell = record
    Methods: PWeakCellMethods;
    References: LongInt;
    Target: Pointer; { nil once the instance is gone, and the cell has left the table }
    Instance: Pointer; { or a closure's capsule; nil for any other interface }
    Next: PWeakCell;
  end;

  TWeakCellMethods = record
    Query: function(Cell: PWeakCell; IID: PGuid; out Found: Pointer): LongInt; cdecl;
    Retain, Release: function(Cell: PWeakCell): LongInt; cdecl;
  end;

var
  WeakLock: LongInt;
  WeakChains: ^PWeakCell;
  { The first is zero or a power of two. }
  WeakChainCount, WeakCellCount: SizeUInt;

procedure LockWeakCells;
begin
  while InterlockedExchange(WeakLock, 1) <> 0 do
    ThreadSwitch;
end;

procedure UnlockWeakCells;
begin
  InterlockedExchange(WeakLock, 0);
end;

function WeakChainOf(Instance: Pointer): SizeUInt;
begin
  Result := (PtrUInt(Instance) shr 4 xor PtrUInt(Instance) shr 13) and (WeakChainCount - 1);
end;

procedure LinkWeakCell(Cell: PWeakCell);
begin
  Cell^.Next := WeakChains[WeakChainOf(Cell^.Instance)];
  WeakChains[WeakChainOf(Cell^.Instance)] := Cell;
end;

procedure GrowWeakChains;
var
  Old: ^PWeakCell;
  Cell: PWeakCell;
  Index: SizeInt;
begin
  Old := WeakChains;
  Index := WeakChainCount;
  WeakChains := AllocMem((2 * WeakChainCount + 8 * Ord(Old = nil)) * SizeOf(Pointer));
  WeakChainCount := 2 * WeakChainCount + 8 * Ord(Old = nil);
  for Index := Index - 1 downto 0 do
    while Old[Index] <> nil do
    begin
      Cell := Old[Index];
      Old[Index] := Cell^.Next;
      LinkWeakCell(Cell);
    end;
  FreeMem(Old);
end;

{ Empties the cells of the instance: all of them, or only the one that is given. }
procedure EmptyWeakCells(Instance: Pointer; Only: PWeakCell);
var
  Link: ^PWeakCell;
begin
  if WeakCellCount = 0 then
    Exit;
  Link := @WeakChains[WeakChainOf(Instance)];
  while Link^ <> nil do
    if (Link^^.Instance = Instance) and ((Only = nil) or (Link^ = Only)) then
    begin
      Link^^.Target := nil;
      Link^ := Link^^.Next;
      Dec(WeakCellCount);
    end
    else
      Link := @Link^^.Next;
  if WeakCellCount = 0 then
  begin
    FreeMem(WeakChains);
    WeakChains := nil;
    WeakChainCount := 0;
  end;
end;

procedure ForgetWeakInstance(Instance: Pointer);
begin
  LockWeakCells;
  EmptyWeakCells(Instance, nil);
  UnlockWeakCells;
end;

function QueryWeakCell(Cell: PWeakCell; IID: PGuid; out Found: Pointer): LongInt; cdecl;
begin
  Found := nil;
  Result := LongInt(E_NOINTERFACE);
end;

function RetainWeakCell(Cell: PWeakCell): LongInt; cdecl;
begin
  Result := InterlockedIncrement(Cell^.References);
end;

function ReleaseWeakCell(Cell: PWeakCell): LongInt; cdecl;
begin
  LockWeakCells;
  Result := InterlockedDecrement(Cell^.References);
  if Result = 0 then
    EmptyWeakCells(Cell^.Instance, Cell);
  UnlockWeakCells;
  if Result = 0 then
    FreeMem(Cell);
end;

const
  WeakCellMethods: TWeakCellMethods =
    (Query: @QueryWeakCell; Retain: @RetainWeakCell; Release: @ReleaseWeakCell);

function FindOrAddWeakCell(Target, Instance: Pointer): PWeakCell;
begin
  if WeakCellCount >= WeakChainCount then
    GrowWeakChains;
  Result := WeakChains[WeakChainOf(Instance)];
  while (Result <> nil) and (Result^.Target <> Target) do
    Result := Result^.Next;
  if Result <> nil then
    Exit;
  Result := AllocMem(SizeOf(TWeakCell));
  Result^.Methods := @WeakCellMethods;
  Result^.Target := Target;
  Result^.Instance := Instance;
  LinkWeakCell(Result);
  Inc(WeakCellCount);
end;

function WeakCell(const Target: IInterface): IInterface; compilerproc;
var
  Instance: Pointer;
  Cell: PWeakCell;
begin
  if Target = nil then
    Exit(nil);
  if PPClosureTable(Pointer(Target))^^.Query = CodePointer(@ClosureQuery) then
    Instance := CapsuleOf(Pointer(Target))
  else
    Instance := Pointer(InterfaceToObject(Target));
  ForgetInstance := @ForgetWeakInstance;
  LockWeakCells;
  try
    Cell := FindOrAddWeakCell(Pointer(Target), Instance);
    RetainWeakCell(Cell);
  finally
    UnlockWeakCells;
  end;
  Result := nil;
  Pointer(Result) := Cell;
end;

function WeakTarget(const Cell: IInterface): Pointer; compilerproc;
begin
  if Cell = nil then
    Exit(nil);
  Result := PWeakCell(Pointer(Cell))^.Target;
end;
