{$mode objfpc}{$H+}
type
  TPoint = record X: Integer end;
  TBox = class
    FPoint: TPoint;
    class procedure Reset;
    property Point: TPoint read FPoint;
  end;
procedure Change(var X: Integer); begin end;
class procedure TBox.Reset;
begin
  FPoint.X := 0; { error: needs an instance }
end;
procedure Run(const Fixed: Integer; Box: TBox; Small: Byte; Address: Pointer);
var
  Counter: Integer;
begin
  Fixed := 1; { error: constant parameter }
  Box.Point.X := 1; { error: property }
  Box.Point := Box.FPoint; { error: read-only }
  Change(Small); { error: variable argument }
  Change(1); { error: expected a variable }
  Box := Address; { error: incompatible types }
  Counter := 'a' * 2; { error: no operator * }
  Counter := Small div 0; { error: division by zero }
  Counter := Conter; { error: did you mean `Counter` }
  for Counter := 1 to 2 do
    Counter := 3; { error: counter }
end;
begin
end.
