{ %RESULT=44 }
{ %SKIPTARGET=embedded }
{ Only Halt limits the code to 255. }
begin
  ExitCode := 300;
  WriteLn(ExitCode);
end.
