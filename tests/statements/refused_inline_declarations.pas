program refused_inline_declarations;
{$mode delphi}

procedure Main(Parameter: Integer);
label
  Outside;
begin
  var Parameter := 1; { error: already declared }
  var Twice := 1;
  var Twice := 2; { error: already declared }
  var Own := Own; { error: unknown identifier `Own` }
  var A, B := 1; { error: only one name }
  var Nothing := []; { error: cannot be inferred }
  const Late = Twice;
  Late := 2; { error: variable }
  begin
    var Text := 'ends here';
    goto Outside; { error: the scope of a managed variable }
  end;
Outside:
  WriteLn(Text); { error: found the type }
  for var I := 1 to 2 do
    I := 3; { error: the counter of a running loop }
  WriteLn(I); { error: unknown identifier `I` }
end;

begin
end.
