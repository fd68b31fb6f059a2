{ Strings are ordered by their first difference, wherever it lies, and by nothing past their ends. }
program order_at_every_length;

{$mode objfpc}{$H+}

{ The block still holds Filler past the end of the text. }
function Shortened(Count: Integer; Filler: Char): string;
begin
  Result := StringOfChar('m', Count) + StringOfChar(Filler, 4);
  SetLength(Result, Count);
end;

var
  Count, Place, Faults: Integer;
  Low, High: string;
begin
  Faults := 0;
  for Count := 1 to 40 do
  begin
    Low := Shortened(Count, 'z');
    High := Shortened(Count, 'a');
    if (Low <> High) or (Low > High) or (Low >= High + #0) then
      Inc(Faults);
    for Place := Count downto 1 do
    begin
      High[Place] := #200;
      if (Low = High) or (Low >= High) then
        Inc(Faults);
      High[Place] := 'a';
    end;
  end;
  WriteLn(Faults, ' faults');
end.
