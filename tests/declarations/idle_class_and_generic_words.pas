{ fpc ignores "class" before a routine that is no method, and "generic" before one with no type parameters. }
{$mode objfpc}
type
  generic TBox<T> = class
    class function Size: Integer;
  end;

generic class function TBox.Size: Integer;
begin
  Result := SizeOf(T);
end;

class function Twice(Value: Integer): Integer;
begin
  Result := 2 * Value;
end;

var
  Routine: function(Value: Integer): Integer;
begin
  Routine := @Twice;
  WriteLn(Routine(specialize TBox<Word>.Size), ' ', Twice(5));
end.
