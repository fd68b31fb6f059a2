{$mode objfpc}

type
  TSparse = (One = 1, Five = 5);
  TDense = (First, Second);

generic function HasInfo<T>: Boolean;
begin
  Result := TypeInfo(T) <> nil;
end;

begin
  WriteLn(specialize HasInfo<TSparse>, ' ', specialize HasInfo<TDense>);
end.
