{ %TARGET=linux }
{ %CPU=x86_64 }
{ mORMot copies code of its own over some helpers, up to the size that they have in fpc's System. }
{$mode objfpc}{$H+}
uses BaseUnix;
function Compare(const Left, Right: RawByteString): SizeInt; external name 'FPC_ANSISTR_COMPARE';
function Differs(const Left, Right: RawByteString): SizeInt; external name 'FPC_ANSISTR_COMPARE_EQUAL';
procedure Store(var Dest: Pointer; Source: Pointer); external name 'FPC_ANSISTR_ASSIGN';

const
  Nop = $90;
  ReturnSeven: array[0..5] of Byte = ($B8, 7, 0, 0, 0, $C3);
var
  Patched: function(const Left, Right: RawByteString): SizeInt;
  Code: PByte;
  Copied: string;
begin
  Code := PByte(@Compare);
  FpMprotect(Pointer(PtrUInt(Code) and not 4095), 8192, PROT_READ or PROT_WRITE or PROT_EXEC);
  FillChar(Code^, 120, Nop);
  Move(ReturnSeven, Code[120], SizeOf(ReturnSeven));
  Pointer(Patched) := Code;
  Store(Pointer(Copied), Pointer(StringOfChar('a', 2)));
  WriteLn(Patched('a', 'b'), ' ', Differs(Copied, 'aa') = 0, ' ', Copied);
end.
