{$mode objfpc}
program GenericArguments;
type
  generic TSized<const N: Byte> = record end;
  generic TPlain<T: unmanaged> = record end;
  generic TShared<T: interface> = record end;
  generic TOdd<T: interface, class> = record end; { error: contradict }
  generic TWrong<const N: TObject> = record end; { error: true constant }
  generic TLate<T> = class;
  generic TLate<T: class> = class end; { error: declared forward otherwise }
  generic TNever<T> = class; { error: not in full }

generic procedure Take<T>(Value: T);
begin
end;

var
  Large: specialize TSized<256>; { error: outside the range }
  Typed: specialize TSized<Byte>; { error: must be a constant }
  Valued: specialize TPlain<1>; { error: must be a type }
  Counted: specialize TPlain<AnsiString>; { error: must be an unmanaged type }
  Fine: specialize TPlain<Double>;
  Instance: specialize TShared<TObject>; { error: must be an interface }
  Also: specialize TShared<IUnknown>;
begin
  Take(1); { error: needs type arguments }
end.
