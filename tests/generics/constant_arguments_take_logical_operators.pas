{$mode delphi}
type
  TFlags<const Bits: Integer; const IsOn: Boolean> = record
    class procedure Show; static;
  end;

class procedure TFlags<Bits, IsOn>.Show;
begin
  WriteLn(Bits, ' ', IsOn);
end;

var
  A: Integer = 1;
  B: Integer = 2;
begin
  TFlags<1 or 4, not False>.Show;
  TFlags<7 and 6 xor 1, False>.Show;
  WriteLn(A < B or 4, B and 2 > (A));
end.
