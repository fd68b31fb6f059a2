{ Debugged by tests/debugging.rs: captured variables, and variables that share a name. }
program closures;
{$mode delphi}

type
  TStep = reference to procedure(Amount: Integer);

  TTill = class
    Opening: Integer;
    procedure Run;
  end;

procedure TTill.Run;
begin
  var Total := 100;
  for var Round := 1 to 1 do
  begin
    var Note := 7;
    var Step: TStep :=
      procedure(Amount: Integer)
      begin
        Inc(Total, Amount + Note + Opening); // captured
      end;
    Step(Round); // call
  end;
  begin
    var Note := 2.5;
    WriteLn(Total, ' ', Note:0:1); // namesake
  end;
end;

begin
  var Till := TTill.Create;
  Till.Opening := 30;
  Till.Run;
  Till.Free;
end.
