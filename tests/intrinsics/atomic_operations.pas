{$mode objfpc}{$Q+}{$R+}
program AtomicOperations;
var
  Bytes: array[0..2] of Byte = (1, 255, 3);
  Small: SmallInt = -5;
  Count: Cardinal = $FFFFFFF0;
  Large: Int64 = $FFFFFFFF;
  Link: PInteger = nil;
  Target: Integer = 7;
  Done: Boolean;
  Calls: Integer = 0;

function Middle: Integer;
begin
  Inc(Calls);
  Result := 1;
end;

begin
  WriteLn(AtomicIncrement(Bytes[Middle]), ' ', Bytes[0], Bytes[1], Bytes[2], ' ', Calls);
  WriteLn(AtomicDecrement(Small, 10), ' ', AtomicExchange(Small, 9), ' ', Small);
  WriteLn(AtomicIncrement(Count, Middle), ' ', Calls);
  WriteLn(AtomicIncrement(Large), ' ', AtomicCmpExchange(Large, -1, $100000000), ' ', Large);
  AtomicDecrement(Large);
  WriteLn(AtomicCmpExchange(Large, 5, 6, Done), ' ', Done, ' ', Large);
  WriteLn(AtomicCmpExchange(Link, @Target, nil, Done) = nil, ' ', Done, ' ', Link^);
  WriteLn(AtomicCmpExchange(Bytes[2], 200, 3), ' ', AtomicExchange(Bytes[2], 0));
  WriteLn(IsConstValue(2 * 3), ' ', IsConstValue(Middle), ' ', Calls);
end.
