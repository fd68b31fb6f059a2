unit plain_show;
interface
procedure Show(Value: Double);
implementation
procedure Show(Value: Double);
begin
  WriteLn('the plain one');
end;
end.
