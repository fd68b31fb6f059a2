{ %TARGET=linux }
program varargs_and_callbacks;
{$mode objfpc}

type
  TCompare = function(Left, Right: PSmallInt): LongInt; cdecl;

function Print(Buffer: PChar; Size: SizeUInt; Layout: PChar): LongInt; cdecl; varargs;
  external 'c' name 'snprintf';
function PrintList(Buffer, Layout: PChar; Values: array of const): LongInt; cdecl;
  external 'c' name 'sprintf';
procedure Sort(var Items; Count, Size: SizeUInt; Compare: TCompare); cdecl; external 'c' name 'qsort';
function Scale(Value: Single; Exponent: LongInt): Single; cdecl; external 'm' name 'ldexpf';
function Upper(Letter: Char): Char; cdecl; external 'c' name 'toupper';

var
  Environment: PPChar; external 'c' name 'environ';

function Descending(Left, Right: PSmallInt): LongInt; cdecl;
begin
  Result := Right^ - Left^;
end;

var
  Buffer: array[0..199] of Char;
  Numbers: array[0..4] of SmallInt = (3, -7, 12, 0, 5);
  Number: SmallInt = -3;
  Half: Single = 0.5;
  Third: Double = 0.25;
  Large: Int64 = 1 shl 40;
begin
  Print(Buffer, SizeOf(Buffer), '%d %lld %.2f %s %c %.2f', Number, Large, Half, PChar('text'), 'x', Third);
  WriteLn(Buffer);
  Print(Buffer, SizeOf(Buffer), '%g %g %g %g %g %g %g %g %g %d %d %d %d %d %lld',
    Half, Third, Half, Third, Half, Third, Half, Third, Half, 1, 2, 3, 4, 5, Large);
  WriteLn(Buffer);
  PrintList(Buffer, '%s=%d', [PChar('count'), 42]);
  WriteLn(Buffer);
  Sort(Numbers, Length(Numbers), SizeOf(SmallInt), @Descending);
  for Number in Numbers do
    Write(Number, ' ');
  WriteLn(Scale(Half, 3):0:1, ' ', Upper('q'), ' ', Environment = envp);
end.
