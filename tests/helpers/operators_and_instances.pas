{$mode delphi}
program OperatorsAndInstances;
type
  TPoint = record
    X, Y: Integer;
  end;
  TPointHelper = record helper for TPoint
    class operator Add(const A, B: TPoint): TPoint;
    class operator Equal(const A, B: TPoint): Boolean;
    class operator Negative(const A: TPoint): TPoint; static;
    class operator Implicit(Both: Integer): TPoint;
  end;
  TNumbersHelper = record helper for TArray<Integer>
    function Last: Integer;
  end;

class operator TPointHelper.Add(const A, B: TPoint): TPoint;
begin
  Result.X := A.X + B.X;
  Result.Y := A.Y + B.Y;
end;

class operator TPointHelper.Equal(const A, B: TPoint): Boolean;
begin
  Result := (A.X = B.X) and (A.Y = B.Y);
end;

class operator TPointHelper.Negative(const A: TPoint): TPoint;
begin
  Result.X := -A.X;
  Result.Y := -A.Y;
end;

class operator TPointHelper.Implicit(Both: Integer): TPoint;
begin
  Result.X := Both;
  Result.Y := Both;
end;

function TNumbersHelper.Last: Integer;
begin
  Result := Self[High(Self)];
end;

var
  Point: TPoint;
  Numbers: TArray<Integer>;
begin
  Point := 2;
  Point := -(Point + Point);
  Numbers := [1, 9];
  WriteLn(Point.X, ' ', Point = -4, ' ', Point <> Point, ' ', Numbers.Last);
end.
