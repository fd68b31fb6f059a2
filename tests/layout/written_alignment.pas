{$mode objfpc}
program WrittenAlignment;
type
  TLine = record
    Tag: Byte;
  end align 64;
  THolder = record
    Before: Byte;
    Line: TLine;
  end;
  TNamed = record
    Align: Byte;
  end align 2 * 2;
var
  Gap: Byte;
  Lines: array[0..1] of TLine;
  Holder: ^THolder;
begin
  WriteLn(SizeOf(TLine), ' ', SizeOf(THolder), ' ', SizeOf(TNamed), ' ', PtrUInt(@Lines[1]) mod 64);
  New(Holder);
  Lines[1].Tag := 5;
  Holder^.Line := Lines[1];
  Gap := PtrUInt(@Holder^.Line) - PtrUInt(Holder);
  WriteLn(Gap, ' ', Holder^.Line.Tag);
  Dispose(Holder);
end.
