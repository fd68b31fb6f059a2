{$mode objfpc}{$modeswitch nonlocalgoto}
procedure Search;
label
  Found;
var
  Steps: LongInt;

  procedure Descend(Depth: LongInt);
  begin
    Inc(Steps);
    if Depth = 5 then
      goto Found;
    Descend(Depth + 1);
    WriteLn('not reached');
  end;

begin
  Steps := 0;
  Descend(1);
  WriteLn('not reached');
Found:
  WriteLn(Steps);
end;

begin
  Search;
end.
