{ %OPT=--fpc-source=main }
{$mode objfpc}{$modeswitch advancedrecords}
type
  TCounter = record
    Value, Other: Integer;
    class operator Initialize(var Counter: TCounter);
  end;

class operator TCounter.Initialize(var Counter: TCounter);
begin
  Counter.Value := 42;
end;

procedure Start;
var
  Counter: TCounter;
begin
  Counter.Value := 1;
  Counter.Other := 2;
  Counter := Default(TCounter);
  WriteLn(Counter.Value, ' ', Counter.Other, ' ', Default(TCounter).Value);
end;

begin
  Start;
end.
