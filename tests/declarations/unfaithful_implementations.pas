{$mode objfpc}
program UnfaithfulImplementations;

type
  IRunner = interface
    procedure Run;
  end;

  TRunner = class
    class constructor Prepare;
    class procedure Count;
    function Twice(Result: Integer): Integer;
  end;

procedure Changed(Step: Integer = 1); forward;
procedure Added(Step: Integer); forward;
procedure Dropped(Step: Integer = 1); forward;
procedure Foreign(Step: Integer); cdecl; forward;

procedure Changed(Step: Integer = 2); begin end; { error: this default value }
procedure Added(Step: Integer = 2); begin end; { error: this default value }
procedure Dropped(Step: Integer); begin end;
procedure Foreign(Step: Integer); begin end; { error: another calling convention }
procedure IRunner.Run; begin end; { error: belongs to an interface }
class constructor TRunner.Start; begin end; { error: has another name }
class procedure TRunner.Count; static; begin end; { error: lacks `static` }
function TRunner.Twice(Result: Integer): Integer; begin end; { error: cannot be called `Result` }

begin
end.
