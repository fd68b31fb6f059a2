{ MacPas's `univ` takes any type of the parameter's size. }
{$mode macpas}
program universal_parameters;
type
  TPair = record Low, High: Integer end;
  PPair = ^TPair;
var
  Pair: TPair;

procedure Show(Bits: univ LongInt);
begin
  WriteLn(Bits);
end;

procedure ShowHigh(Item: PPair);
begin
  WriteLn(Item^.High);
end;

procedure Visit(procedure Action(Item: univ Pointer));
begin
  Action(@Pair);
end;

begin
  Pair.Low := 1;
  Pair.High := 2;
  Show(Pair);
  Visit(ShowHigh);
end.
