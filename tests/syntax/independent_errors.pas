{$mode objfpc}
program IndependentErrors;

type
  TPoint = record
    X: Integer
    Y: Integer; { error: expected `;` }
  end;
  TRange = 1..; { error: expected an expression }
  TMethods = record
    procedure Run; { error: advancedrecords }
  end;
var
  Count: Integer;
  Lost Integer; { error: expected `:` }

procedure TMethods.Run;
begin
  Count := (1 + 2; { error: expected `)` }
  if Count > 0 then
    Count := 0;
  else { error: has no `if` }
    Count := 1;
  while Count > 0 { no do }
    Dec(Count); { error: expected `do` }
  Count := 1 ? 2; { error: unexpected character }
  WriteLn("text"); { error: single quotes }
  Count := $; { error: no digits }
end;

begin
  WriteLn('open); { error: unterminated string }
  Count := 1;
  Count := Missing; { error: Missing }
end.
