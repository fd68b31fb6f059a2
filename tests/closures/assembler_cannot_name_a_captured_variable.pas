{ %CPU=x86_64,i386 }
program assembler_cannot_name_a_captured_variable;
{$mode delphi}{$asmmode intel}

type
  TAction = reference to procedure;

procedure Run;
var
  Captured, Other: Integer;
  Action: TAction;
begin
  Action := procedure begin Inc(Captured); end;
  asm mov Other, 5 end;
  asm mov Captured, 5 end; { error: `Captured`, which a closure captures }
  Action();
end;

begin
  Run;
end.
