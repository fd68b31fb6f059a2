{$mode objfpc}
generic function Same<T>(const Value: T): T; forward;

generic function Same<T>(constref Value: T): T;
begin
  Result := Value;
end;

begin
  WriteLn(specialize Same<Byte>(5));
end.
