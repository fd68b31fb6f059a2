{ %TARGET=linux }
{ %CPU=x86_64 }
{ An Extended is C's long double among variable arguments. mwpascal lends a constant record. }
{$mode objfpc}
type
  TPair = record
    A, B: Int64;
  end;
  TLending = procedure(const Pair: TPair); mwpascal;

function snprintf(Buffer: PChar; Size: SizeInt; Format: PChar): LongInt; cdecl; varargs; external 'c';

procedure Show(var Pair: TPair); cdecl;
begin
  WriteLn(Pair.B);
end;

var
  Buffer: array[0..99] of Char;
  Wide: Extended = 2.5;
  Pair: TPair = (A: 7; B: 8);
begin
  snprintf(Buffer, SizeOf(Buffer), '%.1Lf %.1f', Wide, 0.1);
  WriteLn(Buffer);
  TLending(Pointer(@Show))(Pair);
end.
