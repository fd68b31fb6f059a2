program recent_features_are_off;
{$mode objfpc}

type
  TProc = reference to procedure; { error: function references are not allowed }

var
  Plain: procedure;
  Number: Integer;

procedure Declares;
begin
  var Local := 1; { error: declarations among statements are not allowed }
  for var I := 1 to 2 do { error: declarations among statements are not allowed }
    Plain := procedure begin end; { error: anonymous routines are not allowed }
  Number := if Local > 0 then 1 else 2; { error: `if` expressions are not allowed }
  if Number not in [1] then { error: `not in` are not allowed }
    WriteLn(NameOf(Number)); { error: `NameOf` is not allowed }
end;

begin
end.
