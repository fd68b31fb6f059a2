{ %SKIPTARGET=win64 }
{ %SKIPCPU=i386 }
{ A folded real has the precision of its type, and a sum keeps the type of its operand. }
{$mode objfpc}
type
  TPair = array[0..1] of Byte;

procedure Show(Value: TDateTime);
begin
  WriteLn('date');
end;

procedure Show(Value: Double);
begin
  WriteLn(Value:0:12);
end;

function Second(const Values: array of Byte): Byte;
var
  Pair: TPair;
begin
  Pair := Values;
  Result := Pair[SizeOf(TPair[0])];
end;

var
  Day: TDateTime = 1;
  Money: Currency = 0.0001;
begin
  Show(Double(1 / 3.0));
  Show(1 / 3);
  Show(Double(16777216.0 + 1));
  Show(Day + 1);
  WriteLn(Money * 0.5 = 0, ' ', Second([4, 5]));
end.
