program CountedDelay;

uses
  Esp;

var
  Round, Count: LongInt;
begin
  SetPinMode(4, pmOutput);
  for Round := 1 to 2 do
  begin
    TogglePin(4);
    for Count := 1 to 100000 do
      ;
  end;
end.
