{$mode delphi}{$codepage utf8}
program ConstantParameters;
type
  TColour = (Red, Green);
  TColours = set of TColour;
  TVector<T; const N: Integer> = record
    Items: array[0..N - 1] of T;
    function Sum: T;
    function Longer: Integer;
  end;
  TPair<const N: Integer> = record
    Both: TVector<Byte, 2 * N>;
  end;
  TTag<const Text: string; const Colour: TColour; const All: TColours; const Scale: Double> = class
    class function Show: string;
  end;
  TBox<T> = record
    Value: T;
  end;
const
  Three = 3;

function TVector<T, N>.Sum: T;
var
  Item: T;
begin
  Result := 0;
  for Item in Items do
    Result := Result + Item;
end;

function TVector<T, N>.Longer: Integer;
begin
  Result := N + 1;
end;

class function TTag<Text, Colour, All, Scale>.Show: string;
begin
  WriteStr(Result, Text, ' ', Colour, ' ', Red in All, ' ', Scale:0:1);
end;

function Times<const Factor: Int64>(Value: Integer): Int64;
begin
  Result := Factor * Value;
end;

function Count<T; const N: Integer>(const Vector: TVector<T, N>): Integer;
begin
  Result := N;
end;

procedure Both(First, Second: Boolean);
begin
  WriteLn(First, ' ', Second);
end;

var
  Written: TVector<Integer, 3>;
  Computed: TVector<Integer, 1 + 2>;
  Named: TVector<Integer, Three>;
  Nested: TBox<TVector<Word, SizeOf(Int64)>>;
  A: Integer = 1;
begin
  Written.Items := [1, 2, 3];
  Computed := Written;
  Named := Computed;
  WriteLn(Named.Sum, ' ', Named.Longer, ' ', SizeOf(Nested), ' ', SizeOf(TPair<5>), ' ', Count(Named));
  WriteLn(TTag<'a "b"', Green, [Red], 1.5>.Show);
  WriteLn(TTag<'c', TColour.Red, [], 2>.Show);
  WriteLn(Times<-2>(21), ' ', Times<1 shl 20>(2));
  Both(A < 3, A > (4));
end.
