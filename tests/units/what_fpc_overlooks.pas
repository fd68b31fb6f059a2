{ Mistakes that fpc lets pass, so that real libraries contain them. }
{$mode delphi}{$interfaces corba}
uses lenient_owner;
type
  TGap = 0..MaxInt;
  IBell = interface
    procedure Ring;
  end;
  TStranger = class(TObject, IBell)
    FGap: TGap;
    function GetGap: Integer;
    procedure Poke(Inner: TOuter.TInner);
    procedure Ring;
    property Gap: TGap read GetGap;
    property Wide: Integer read FGap;
  end;
  TIntCell = TCell<Integer>;

function TStranger.GetGap: Integer;
begin
  Result := 4;
end;

procedure TStranger.Poke(Inner: TOuter.TInner);
begin
  Inner.FSecret := 1;
  with Inner do Inc(FSecret, 10);
end;

procedure TStranger.Ring;
begin
  WriteLn('ring');
end;

function Count(const Entries: TCell<Int64>.TEntries): Integer;
begin
  Result := Length(Entries);
end;

var
  Thing: TObject;
  Inner: TOuter.TInner;
  Cell: TIntCell;
  Entries: TIntCell.TEntries;
begin
  Thing := TStranger.Create;
  Inner := TOuter.TInner.Create;
  TStranger(Thing).Poke(Inner);
  WriteLn(Inner.Secret, ' ', TStranger(Thing).Gap, ' ', TStranger(Thing).Wide);
  if Thing is IBell then
    (Thing as IBell).Ring;
  Cell := TIntCell.Create;
  Cell.Value := 5;
  WriteLn(Cell.Peek, ' ', Total([1, 2])[0]);
  SetLength(Entries, 2);
  WriteLn(Count(Entries));
end.
