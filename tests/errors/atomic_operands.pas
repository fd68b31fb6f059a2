{$mode objfpc}
program AtomicOperands;
type
  TAligned = record end align 3; { error: power of two }
var
  Real: Single;
  Count: Integer;
begin
  AtomicIncrement(Real); { error: takes an integer }
  AtomicIncrement(Count, 1.5); { error: expected an integer }
  AtomicCmpExchange(Count, 1, 2, Count); { error: Boolean variable }
end.
