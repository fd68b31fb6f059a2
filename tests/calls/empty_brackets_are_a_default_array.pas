{$mode objfpc}
type
  TNumbers = array of Integer;

function Count(const Numbers: TNumbers = []): Integer;
begin
  Result := Length(Numbers);
end;

begin
  WriteLn(Count, ' ', Count([4, 5]));
end.
