{ If an operator raises, each record that was initialised is still finalised. }
program managed_locals_begin_one_by_one;
{$mode delphi}

type
  TAction = reference to procedure;

  TGuard = record
    Number: Integer;
    class operator Initialize(out Dest: TGuard);
    class operator Finalize(var Dest: TGuard);
  end;

var
  Count, FailsToBegin, FailsToEnd: Integer;

class operator TGuard.Initialize(out Dest: TGuard);
begin
  Inc(Count);
  if Count = FailsToBegin then
    raise TObject.Create;
  Dest.Number := Count;
  Write('+', Count);
end;

class operator TGuard.Finalize(var Dest: TGuard);
begin
  Write('-', Dest.Number);
  if Dest.Number = FailsToEnd then
    raise TObject.Create;
end;

procedure Run;
label
  Done;
var
  First, Second, Third: TGuard;

  procedure Nested;
  begin
    Write(' ', Second.Number, ' ');
  end;

begin
  Nested;
  goto Done;
  Write('never');
Done:
end;

procedure Captures;
var
  Shared, Own: TGuard;
  Action: TAction;

  procedure Nested;
  begin
    Write(' ', Shared.Number, Own.Number);
  end;

begin
  Action := procedure begin Inc(Shared.Number, 6); end;
  Action();
  Nested;
end;

procedure Attempt(Beginning, Ending: Integer);
begin
  Count := 0;
  FailsToBegin := Beginning;
  FailsToEnd := Ending;
  try
    Run;
  except
    Write(' raised');
  end;
  WriteLn;
end;

begin
  Attempt(3, 0);
  Attempt(0, 2);
  Attempt(0, 0);
  Count := 0;
  Captures;
  WriteLn;
end.
