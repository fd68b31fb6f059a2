{ %SKIPTARGET=win64 }
{ %OPT=--fpc-source=main }
{ %CPU=x86_64,aarch64 }
{$mode objfpc}{$H+}
var
  S, T: string;
begin
  WriteLn(TObject.InstanceSize, ' ', TInterfacedObject.InstanceSize, ' ', SizeOf(TVmt));
  WriteLn(SizeOf(TextRec), ' ', SizeOf(Text), ' ', SizeOf(FileRec), ' ', SizeOf(Int128Rec));
  S := 'literal';
  WriteLn(PLongInt(Pointer(S) - 12)^, ' ', PSizeInt(Pointer(S) - 8)^, ' ', PWord(Pointer(S) - 14)^);
  S := S + '!';
  T := S;
  WriteLn(PLongInt(Pointer(T) - 12)^, ' ', StringRefCount(T));
end.
