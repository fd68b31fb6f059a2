{$mode objfpc}
var
  Chosen: Integer = 0;

function Noisy(Value: Integer): Integer;
begin
  Write('(', Value, ')');
  Result := Value;
end;

function Target: PText;
begin
  Inc(Chosen);
  Result := @Output;
end;

begin
  WriteLn(Target^, 'a', Noisy(1), 'b', Noisy(2));
  WriteLn(Chosen);
end.
