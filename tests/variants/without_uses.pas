var
  V: Variant;
begin
  V := 1;
  V := V + '2';
  WriteLn(V);
end.
