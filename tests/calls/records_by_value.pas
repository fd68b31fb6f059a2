{ Records of every size class are passed and returned intact, in both conventions. }
{$mode objfpc}
type
  TThree = packed record A, B, C: Byte end;
  TFloats = record X, Y, Z: Single end;
  TMixed = record Count: LongInt; Weight: Double end;
  TOdd = packed record Tag: Byte; Value: Int64 end;
  TLarge = record Cells: array[1..9] of LongInt end;
  TNothing = record end;

function Turn(V: TThree): TThree;
begin
  Result.A := V.C;
  Result.B := V.B;
  Result.C := V.A;
  V.A := 0;
end;

function Scale(const V: TFloats; By: Single): TFloats; cdecl;
begin
  Result.X := V.X * By;
  Result.Y := V.Y * By;
  Result.Z := V.Z * By;
end;

function Late(A, B, C, D, E, F: LongInt; M: TMixed; N: TNothing; G: LongInt): TMixed; cdecl;
begin
  Result.Count := A + B + C + D + E + F + G + M.Count;
  Result.Weight := M.Weight / 2;
end;

function Next(V: TOdd): TOdd;
begin
  Inc(V.Tag);
  Inc(V.Value);
  Result := V;
end;

function Reversed(const V: TLarge): TLarge;
var
  I: LongInt;
begin
  for I := 1 to 9 do
    Result.Cells[I] := V.Cells[10 - I];
end;

procedure Run;
var
  Three: TThree = (A: 1; B: 2; C: 3);
  Floats: TFloats = (X: 1; Y: 2; Z: 3);
  Mixed: TMixed = (Count: 100; Weight: 5);
  Uneven: TOdd = (Tag: 7; Value: $123456789);
  Large: TLarge = (Cells: (1, 2, 3, 4, 5, 6, 7, 8, 9));
  Nothing: TNothing;
begin
  WriteLn(Turn(Three).A, Turn(Three).C, Three.A);
  Floats := Scale(Floats, 1.5);
  WriteLn(Floats.X:0:1, ' ', Floats.Y:0:1, ' ', Floats.Z:0:1);
  Mixed := Late(1, 2, 3, 4, 5, 6, Mixed, Nothing, 7);
  WriteLn(Mixed.Count, ' ', Mixed.Weight:0:1);
  WriteLn(Next(Next(Uneven)).Value, ' ', Uneven.Tag);
  Large := Reversed(Large);
  WriteLn(Large.Cells[1], Large.Cells[9]);
end;

begin
  Run;
end.
