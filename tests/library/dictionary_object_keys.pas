{ %SKIPTARGET=embedded }
{ Object keys in a TDictionary: the default comparer goes by identity, a supplied one by Equals and GetHashCode. }
program dictionary_object_keys;
{$mode delphi}

uses
  SysUtils, Generics.Defaults, Generics.Collections;

type
  TSeat = class
    Row: Char;
    Number: Integer;
    class var Live: Integer;
  public
    constructor Create(ARow: Char; ANumber: Integer);
    destructor Destroy; override;
    function Equals(Obj: TObject): Boolean; override;
    function GetHashCode: PtrInt; override;
    function ToString: string; override;
  end;

function SameObject(constref A, B: TObject): Boolean; begin Result := A.Equals(B); end;
function HashObject(constref A: TObject): UInt32; begin Result := UInt32(A.GetHashCode); end;

function ByContent: IEqualityComparer<TObject>;
begin
  Result := TEqualityComparer<TObject>.Construct(SameObject, HashObject);
end;

constructor TSeat.Create(ARow: Char; ANumber: Integer);
begin
  Row := ARow;
  Number := ANumber;
  Inc(Live);
end;

destructor TSeat.Destroy;
begin
  Dec(Live);
  inherited;
end;

function TSeat.Equals(Obj: TObject): Boolean;
begin
  Result := (Obj is TSeat) and (TSeat(Obj).Row = Row) and (TSeat(Obj).Number = Number);
end;

{ Deliberately weak, so that unequal seats collide. }
function TSeat.GetHashCode: PtrInt;
begin
  Result := Ord(Row) + Number;
end;

function TSeat.ToString: string;
begin
  Result := Row + IntToStr(Number);
end;

procedure Bookings;
var
  Booked: TObjectDictionary<TObject, string>;
  Entry: TPair<TObject, string>;
  Lines: TList<string>;
  Probe: TSeat;
  Row: Char;
  I: Integer;
  Guest: string;
begin
  Booked := TObjectDictionary<TObject, string>.Create([doOwnsKeys], ByContent);
  for Row := 'A' to 'J' do
    for I := 1 to 20 do
      Booked.Add(TSeat.Create(Row, I), Format('guest %s-%.2d', [Row, I]));
  Probe := TSeat.Create('C', 7);
  WriteLn(Booked.Count, ' booked, ', Probe.ToString, ' is for ', Booked[Probe]);
  Booked[Probe] := 'the mayor';
  try
    Booked.Add(Probe, 'a gatecrasher');
  except
    on E: Exception do WriteLn(E.ClassName, ': ', E.Message);
  end;

  for Row := 'A' to 'J' do
    for I := 1 to 20 do
      if (I <> 7) or (Row > 'D') then
      begin
        Probe.Row := Row;
        Probe.Number := I;
        Booked.Remove(Probe);
      end;
  WriteLn(Booked.Count, ' left, ', TSeat.Live, ' seats alive');
  WriteLn(Probe.ToString, ' found: ', Booked.TryGetValue(Probe, Guest));
  try
    Guest := Booked[Probe];
  except
    on E: Exception do WriteLn(E.ClassName, ': ', E.Message);
  end;

  Lines := TList<string>.Create;
  for Entry in Booked do
    Lines.Add(Entry.Key.ToString + ' -> ' + Entry.Value);
  Lines.Sort;
  for Guest in Lines do
    WriteLn('  ', Guest);
  Lines.Free;
  Probe.Free;
  Booked.Free;
end;

procedure Count(const Title: string; Tally: TDictionary<TObject, Integer>);
var
  Keys: TArray<TObject>;
  Key: TObject;
  Seen: Integer;
begin
  Keys := [TSeat.Create('A', 2), TSeat.Create('B', 1), TSeat.Create('A', 2),
    TObject.Create, TObject.Create];
  for Key in Keys do
    if Tally.TryGetValue(Key, Seen) then
      Tally.AddOrSetValue(Key, Seen + 1)
    else
      Tally.Add(Key, 1);
  Write(Title, ': ', Tally.Count, ' distinct;');
  for Key in Keys do
    Write(' ', Key.ToString, '=', Tally[Key]);
  WriteLn;
  Tally.Free;
  for Key in Keys do
    Key.Free;
end;

begin
  Count('default comparer', TDictionary<TObject, Integer>.Create);
  Count('supplied comparer', TDictionary<TObject, Integer>.Create(ByContent));
  Bookings;
  WriteLn('seats alive: ', TSeat.Live);
end.
