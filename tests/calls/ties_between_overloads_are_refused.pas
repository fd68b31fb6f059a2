{$mode objfpc}{$H+}
procedure Narrow(Value: SmallInt); begin end;
procedure Narrow(Value: Word); begin end;

procedure Optional(Value: LongInt); begin end;
procedure Optional(Value: LongInt; Extra: Byte = 0); begin end;

var
  Large: Cardinal = 1;
  Any: Variant;
begin
  Narrow(Large); { error: ambiguous }
  Narrow(Any); { error: ambiguous }
  Optional(1); { error: ambiguous }
end.
