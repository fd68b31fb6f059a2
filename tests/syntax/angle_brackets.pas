{$mode delphi}
program AngleBrackets;

type
  TBox<T>=record
    Value: T;
    class function Size: Integer; static;
  end;

class function TBox<T>.Size: Integer;
begin
  Result := SizeOf(T);
end;

procedure Both(First, Second: Boolean);
begin
  WriteLn(First, ' ', Second);
end;

const
  Seven: TBox<TBox<Byte>>=(Value: (Value: 7));
var
  A, B: Integer;
begin
  A := 1;
  B := 2;
  Both(A < B, A > B);
  Both(A < B, B >= A);
  WriteLn(TBox<Word>.Size, ' ', SizeOf(TBox<Int64>), ' ', Seven.Value.Value);
end.
