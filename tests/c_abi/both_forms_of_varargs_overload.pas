{ %TARGET=linux }
{ C's `...` may be declared both as an `array of const` and with `varargs`, under one name. }
program both_forms_of_varargs_overload;
{$mode objfpc}

function Print(Buffer, Layout: PChar; Values: array of const): LongInt; cdecl; overload;
  external 'c' name 'sprintf';
function Print(Buffer, Layout: PChar): LongInt; cdecl; overload; varargs;
  external 'c' name 'sprintf';

var
  Buffer: array[0..31] of Char;
begin
  Print(Buffer, '%d and %d', [1, 2]);
  WriteLn(PChar(Buffer));
  Print(Buffer, '%d and %d', 3, 4);
  WriteLn(PChar(Buffer));
  Print(Buffer, 'none');
  WriteLn(PChar(Buffer));
end.
