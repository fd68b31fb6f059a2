{ Classes, ownership, and the blocks that containers keep their items in. }

procedure SetOwned(Instance: TObject; IsOwned: Boolean); external name 'WAGER_SET_OWNED';
function AllocateItems(Size: SizeUInt): Pointer; external name 'WAGER_ALLOCATE_ITEMS';
function ReallocateItems(Block: Pointer; Size: SizeUInt): Pointer; external name 'WAGER_REALLOCATE_ITEMS';
procedure FreeItems(Block: Pointer); external name 'WAGER_FREE_ITEMS';
function FreeCycles: SizeInt; external name 'WAGER_COLLECT_CYCLES';

function CollectCycles: Int64;
begin
  Result := FreeCycles;
end;

function IsInstance(Instance: TObject; Kind: TClass): Boolean;
begin
  Result := Instance is Kind;
end;

function IsSubclass(Kind, Ancestor: TClass): Boolean;
begin
  Result := Kind.InheritsFrom(Ancestor);
end;

function IsDerived(Instance, Other: TObject): Boolean;
begin
  Result := (Instance <> nil) and (Other <> nil) and (Instance.ClassType <> Other.ClassType) and
    (Instance is Other.ClassType);
end;

function IsBuiltin(Kind: TClass): Boolean;
begin
  Result := (Kind = TObject) or (Copy(Kind.UnitName, 1, 7) = 'python.');
end;

{ Without type arguments, or the underscore that hides a class of the library. }
function NameOfClass(Kind: TClass): string;
var
  Name: ShortString;
  First, Stop: SizeInt;
begin
  if Kind = TObject then
    Exit('object');
  Name := Kind.ClassName;
  First := 1 + Ord((Name[1] = '_') and IsBuiltin(Kind));
  Stop := First;
  while (Stop <= Length(Name)) and not (Name[Stop] in ['<', '$']) do
    Inc(Stop);
  Result := TextOf(@Name[First], Stop - First);
end;

function ModuleOfClass(Kind: TClass; const MainModule: string): string;
begin
  if Kind.UnitName = MainModule then
    Result := '__main__.'
  else if Kind.UnitName = 'python.builtins.mappings' then
    Result := 'collections.'
  else if (Kind = TObject) or (Copy(Kind.UnitName, 1, 16) = 'python.builtins.') then
    Result := ''
  { The library's module _NAME_part is a part of NAME. }
  else if Copy(Kind.UnitName, 1, 8) = 'python._' then
    Result := JoinTwo(Copy(Kind.UnitName, 9, Pos('_', Kind.UnitName + '_', 9) - 9), '.')
  else if IsBuiltin(Kind) then
    Result := JoinTwo(Copy(Kind.UnitName, 8, MaxInt), '.')
  else
    Result := JoinTwo(Kind.UnitName, '.');
end;

function DescribeObject(const Name: string; Address: Int64): string;
begin
  Result := JoinAll(['<', Name, ' object at ', FormatInteger(Address, '#x'), '>']);
end;

threadvar
  Reflected: TObject;

function Reflect(Asker, Asked: TObject): Boolean;
begin
  Result := Reflected <> Asker;
  Reflected := nil;
  if Result then
    Reflected := Asked;
end;

procedure EndReflection;
begin
  Reflected := nil;
end;

type
  PShowing = ^TShowing;
  TShowing = record
    Address: Int64;
    Outer: PShowing;
  end;

threadvar
  Showing: PShowing;

function StartShowing(Address: Int64): Boolean;
var
  Link: PShowing;
begin
  Link := Showing;
  while (Link <> nil) and (Link^.Address <> Address) do
    Link := Link^.Outer;
  Result := Link = nil;
  if Result then
  begin
    New(Link);
    Link^.Address := Address;
    Link^.Outer := Showing;
    Showing := Link;
  end;
end;

procedure EndShowing;
var
  Link: PShowing;
begin
  Link := Showing;
  Showing := Link^.Outer;
  Dispose(Link);
end;

procedure Own(Instance: TObject);
begin
  SetOwned(Instance, True);
end;

procedure Disown(Instance: TObject);
begin
  SetOwned(Instance, False);
end;

function SizeProduct(Count, Times: Int64): Int64;
begin
  if Times <= 0 then
    Exit(0);
  if ((Count or Times) shr 15 <> 0) and (Count > LargestBlock div Times) then
    Throw(MemoryError, '');
  Result := Count * Times;
end;

function ResizeItems(Block: Pointer; Count, Size: Int64): Pointer;
begin
  if Count = 0 then
  begin
    FreeItems(Block);
    Result := nil;
  end
  else if Block = nil then
    Result := AllocateItems(SizeProduct(Count, Size))
  else
    Result := ReallocateItems(Block, SizeProduct(Count, Size));
end;

{ Size is a constant where this is inlined, and Count often is. }
procedure MoveItems(Source, Target: Pointer; Count, Size: Int64);
var
  Index: SizeInt;
begin
  if (Count = 1) and (Size mod SizeOf(Pointer) = 0) and (Size <= 64) then
    for Index := 0 to Size div SizeOf(Pointer) - 1 do
      PPointer(Target)[Index] := PPointer(Source)[Index]
  else
    Move(Source^, Target^, Count * Size);
end;
