unit far_show;
interface
procedure Show(Value: LongInt); overload;
implementation
procedure Show(Value: LongInt);
begin
  WriteLn('the far one');
end;
end.
