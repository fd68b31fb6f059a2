program Hello;
begin
  WriteLn('Hello, chip');
end.
