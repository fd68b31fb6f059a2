{ Classes, ownership, and the blocks that containers keep their items in. }

procedure SetOwned(Instance: TObject; IsOwned: Boolean); external name 'WAGER_SET_OWNED';

function IsInstance(Instance: TObject; Kind: TClass): Boolean;
begin
  Result := Instance is Kind;
end;

function IsSubclass(Kind, Ancestor: TClass): Boolean;
begin
  Result := Kind.InheritsFrom(Ancestor);
end;

function NameOfClass(Kind: TClass): string;
var
  Name: ShortString;
begin
  Name := Kind.ClassName;
  Result := TextOf(@Name[1], Length(Name));
end;

function DescribeObject(const Qualifier: string; Instance: TObject): string;
begin
  Result := JoinAll(['<', Qualifier, NameOfClass(Instance.ClassType), ' object at ',
    FormatInteger(PtrUInt(Instance), '#x'), '>']);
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
    FreeMem(Block);
    Result := nil;
  end
  else if Block = nil then
    Result := GetMem(SizeProduct(Count, Size))
  else
    Result := ReallocMem(Block, SizeProduct(Count, Size));
end;

procedure MoveItems(Source, Target: Pointer; Count, Size: Int64);
begin
  Move(Source^, Target^, Count * Size);
end;
