{ %RESULT=201 }
program AnUnhandledErrorRunsTheExitCode;
{$mode objfpc}{$R+}

procedure First;
begin
  WriteLn('first added, last run: ', ExitCode);
  ErrorAddr := nil;
end;

procedure Second;
begin
  WriteLn('second');
end;

var
  Digits: array[0..9] of Byte;
  Index: Integer;

begin
  AddExitProc(@First);
  AddExitProc(@Second);
  for Index := 9 to 10 do
  begin
    Digits[Index] := 1;
    WriteLn(Index);
  end;
end.
