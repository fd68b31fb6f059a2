{ %OPT=--fpc-source=main }
{$mode objfpc}{$H+}
const
  Samples: array[0..25] of string = ('', '-', '-0', ' -5', '+', '127', '128', '-128', '-129', '255', '256',
    '$7F', '$FF', '$100', '-$80', '-$81', '-$FF', '$FFFFFFFF', '$100000000', '-$FFFFFFFF', '2147483648', '4294967296',
    '%111111111', '-$8000000000000001', '$FFFFFFFFFFFFFF80', '18446744073709551615');
var
  Sample: string;
  Signed8: ShortInt;
  Signed32: LongInt;
  Signed64: Int64;
  Unsigned8: Byte;
  Unsigned32: LongWord;
  Unsigned64: QWord;
  Code: Word;
begin
  for Sample in Samples do
  begin
    Val(Sample, Signed8, Code);
    Write('[', Sample, '] ', Signed8, ':', Code);
    Val(Sample, Signed32, Code);
    Write(' ', Signed32, ':', Code);
    Val(Sample, Signed64, Code);
    Write(' ', Signed64, ':', Code);
    Val(Sample, Unsigned8, Code);
    Write(' | ', Unsigned8, ':', Code);
    Val(Sample, Unsigned32, Code);
    Write(' ', Unsigned32, ':', Code);
    Val(Sample, Unsigned64, Code);
    WriteLn(' ', Unsigned64, ':', Code);
  end;
end.
