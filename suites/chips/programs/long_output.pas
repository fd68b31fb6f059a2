{ Says far more than the UART's queue holds. }
program LongOutput;
var
  Number: LongInt;
begin
  for Number := 1 to 100 do
    WriteLn('line ', Number);
end.
