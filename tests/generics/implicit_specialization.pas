{$mode objfpc}{$H+}{$modeswitch implicitfunctionspecialization}
program ImplicitSpecialization;
type
  TPoint = record
    X: Integer;
  end;

function Show(Value: Double): string;
begin
  Result := 'real';
end;

function Show(const Value: TPoint): string;
begin
  Result := 'point';
end;

{ Its body is wrong for a TPoint, so that instance must not be made. }
generic function Show<T>(const Value: T): string;
begin
  WriteStr(Result, Value);
end;

generic function Show<T>(const Values: array of T; const Gap: string): string;
var
  Value: T;
begin
  Result := '';
  for Value in Values do
    Result := Result + Show(Value) + Gap;
end;

var
  Point: TPoint = (X: 1);
  Real: Double = 1;
begin
  WriteLn(Show(42), ' ', Show(Real), ' ', Show(Point), ' ', Show([1, 300], ';'));
end.
