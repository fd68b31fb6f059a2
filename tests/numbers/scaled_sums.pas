{ A doubled value and a multiple of 256, which one chip adds with separate instructions. }
{$mode objfpc}

function Doubled(Value: LongWord): LongWord; noinline;
begin
  Result := 2 * Value + 2048;
end;

function Eightfold(Value: LongInt): LongInt; noinline;
begin
  Result := 8 * Value - 4096;
end;

begin
  WriteLn(Doubled(ParamCount + 3), ' ', Eightfold(ParamCount + 3));
end.
