{ A record that is assigned onto a part of itself arrives as it was. }
{$mode objfpc}
var
  Buffer: array[0..299] of Byte;

generic procedure Slide<T>(Target, Source: Pointer);
var
  Start, I, Wrong: SizeInt;
begin
  for I := 0 to High(Buffer) do
    Buffer[I] := Byte(I);
  Start := Source - Pointer(@Buffer);
  T(Target^) := T(Source^);
  Wrong := 0;
  for I := 0 to SizeOf(T) - 1 do
    Inc(Wrong, Ord(PByte(Target)[I] <> Byte(Start + I)));
  Write(Wrong, ' ');
end;

generic procedure BothWays<T>;
begin
  specialize Slide<T>(@Buffer[0], @Buffer[2 + ParamCount]);
  specialize Slide<T>(@Buffer[2 + ParamCount], @Buffer[0]);
  WriteLn(SizeOf(T));
end;

type
  TTiny = array[1..3] of Byte;
  TSmall = array[1..13] of Byte;
  TMedium = packed record A, B, C: array[1..8] of Byte; end;
  TLarge = array[1..60] of Byte;
  THuge = array[1..290] of Byte;

begin
  specialize BothWays<TTiny>;
  specialize BothWays<TSmall>;
  specialize BothWays<TMedium>;
  specialize BothWays<TLarge>;
  specialize BothWays<THuge>;
end.
