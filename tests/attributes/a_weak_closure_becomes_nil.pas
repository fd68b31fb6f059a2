{$mode delphi}
type
  TAction = reference to procedure;

function Printer(Number: Integer): TAction;
begin
  Result := procedure begin WriteLn(Number) end;
end;

var
  Strong: TAction;
  [Weak] Loose: TAction;

procedure Start;
begin
  Strong := Printer(7);
  Loose := Strong;
end;

begin
  Start;
  Loose();
  Strong := nil;
  WriteLn(Assigned(Loose));
end.
