{$mode objfpc}{$goto on}
label Inside, Nowhere;
begin
  Break; { error: belong in a loop }
  goto Inside; { error: cannot enter or leave }
  goto Nowhere; { error: never placed }
  try
  Inside:
    raise; { error: exception handler }
  finally
  end;
end.
