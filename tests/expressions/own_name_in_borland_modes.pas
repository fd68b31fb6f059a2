{ A function's name is its result only at the start of a statement. Elsewhere it is a call. }
{$mode delphi}
type
  TPoint = record X: Integer end;
var
  IsInside: Boolean;
  Cells: array[0..1] of Integer;

function Number: Integer;
var
  I: Integer;
begin
  Number := 1;
  if IsInside then
  begin
    Write(' called');
    Exit;
  end;
  IsInside := True;
  Write('if');
  if Number = 1 then Write(', while');
  while Number = 0 do;
  Write(', until');
  repeat until Number = 1;
  Write(', case');
  case Number of 1: Write(', for') end;
  for I := Number to 0 do;
  Write(', index');
  Cells[Number] := 0;
  WriteLn;
end;

function Point: TPoint;
begin
  Point.X := 2;
  if IsInside then
    Write(' called')
  else
  begin
    IsInside := True;
    Write('with');
    with Point do X := 5;
  end;
end;

var
  Made: TPoint;
begin
  Number;
  IsInside := False;
  Made := Point;
  WriteLn(' ', Made.X);
end.
