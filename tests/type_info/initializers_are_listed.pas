{ A class's table of managed fields lists the Initialize operators of its records. }
{$mode delphi}
uses TypInfo;
type
  TCounter = record
    Count: LongInt;
    class operator Initialize(var Counter: TCounter);
  end;
  TPair = record
    Left, Right: TCounter;
  end;
  TBase = class
    Single: TCounter;
  end;
  TOwner = class(TBase)
    Pair: TPair;
  end;
  TInitializer = procedure(var Counter: TCounter);

class operator TCounter.Initialize(var Counter: TCounter);
begin
  Counter.Count := 7;
end;

var
  Owner: TOwner;
  Table: PRecOpOffsetTable;
  Index: Integer;
begin
  Owner := TOwner.Create;
  Owner.Single.Count := 0;
  FillChar(Owner.Pair, SizeOf(TPair), 0);
  Table := PRecInitData(GetTypeData(PVmt(TOwner).vInitTable)).InitOffsetOp;
  for Index := 0 to Table.Count - 1 do
    with Table.Entries[Index] do
      TInitializer(ManagementOperator)(TCounter(Pointer(PByte(Owner) + FieldOffset)^));
  WriteLn(Table.Count, ' ', Owner.Single.Count, Owner.Pair.Left.Count, Owner.Pair.Right.Count);
  Owner.Free;
end.
