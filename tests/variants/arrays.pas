{$mode objfpc}{$H+}
uses
  Variants;
var
  Grid, Boxed: Variant;
  Numbers: array of Integer;
begin
  Grid := VarArrayCreate([0, 1, 1, 2], varVariant);
  Grid[1, 2] := 'corner';
  Grid[0, 1] := 7;
  WriteLn(Grid[1, 2], ' ', Grid[0, 1] * 2);
  Numbers := [3, 4, 5];
  Boxed := Numbers;
  Boxed[1] := 40;
  Numbers := Boxed;
  WriteLn(Length(Numbers), ' ', Numbers[1]);
end.
