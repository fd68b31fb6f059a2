{ %RESULT=201 }
{ Standard Pascal checks the bounds only of a loop that runs. }
{$mode iso}{$R+}
program iso_loop_bounds(Output);
var
  I, Top: 0..9;
begin
  Top := 0;
  for I := 1 to Top - 1 do
    WriteLn('never');
  WriteLn('skipped');
  for I := 1 to Top + 10 do
    WriteLn('never');
end.
