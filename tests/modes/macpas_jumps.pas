{$mode macpas}
program Jumps;

function FirstMultiple(Factor: Integer): Integer;
var
  Index: Integer;

  procedure Consider;
  begin
    if Index mod Factor = 0 then
    begin
      FirstMultiple := Index;
      Exit(FirstMultiple)
    end
  end;

begin
  for Index := 10 to 20 do
    Consider;
  return -1
end;

var
  Index: Integer;
begin
  for Index := 1 to 9 do
  begin
    if (Index = 2) | (Index = 4) then
      Cycle;
    if (Index > 5) & Odd(Index) then
      Leave;
    Write(Index)
  end;
  WriteLn(' ', FirstMultiple(7), ' ', FirstMultiple(30))
end.
