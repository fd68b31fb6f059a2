{$mode objfpc}{$H+}
type
  TPoint = record X, Y: Integer end;
var
  Points: array[0..2] of TPoint;
  Calls: Integer;
function Next: Integer; begin Result := Calls; Inc(Calls) end;
function Kind(const Name: string): Integer;
begin
  case Name of
    '': Result := 0;
    'a', 'and': Result := 1;
    'b'..'dz': Result := 2;
  else
    Result := 3;
  end;
end;
var
  Name: string;
begin
  with Points[Next] do
  begin
    X := 1;
    Y := 2;
  end;
  Points[Next].X += 5;
  WriteLn(Points[0].X, Points[0].Y, Points[1].X, ' ', Calls);
  for Name in ['', 'and', 'cat', 'e'] do
    case Name of
      'e': Break;
    else
      Write(Kind(Name));
    end;
  WriteLn(Kind('zebra'));
end.
