{ The search goes on past this module's routine, and ends in the unit whose routine lacks `overload`. }
uses far_show, plain_show;

procedure Show(Value: Char); overload;
begin
  WriteLn('the near one');
end;

begin
  Show(LongInt(1));
end.
