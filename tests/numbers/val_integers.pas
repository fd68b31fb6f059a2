{$mode objfpc}{$H+}
const
  Samples: array[0..15] of string = ('', ' 12', '12 ', '-', '+5', '-5', '300', '$FF', '$FFFFFFFF',
    '0x1f', '%101', '&18', '9223372036854775808', '-9223372036854775808', '18446744073709551616', '$');
var
  Sample: string;
  Small: ShortInt;
  Medium: LongInt;
  Large: Int64;
  Unsigned: QWord;
  Code: Word;
begin
  for Sample in Samples do
  begin
    Val(Sample, Small, Code);
    Write('[', Sample, '] ', Small, ':', Code);
    Val(Sample, Medium, Code);
    Write(' ', Medium, ':', Code);
    Val(Sample, Large, Code);
    Write(' ', Large, ':', Code);
    Val(Sample, Unsigned, Code);
    WriteLn(' ', Unsigned, ':', Code);
  end;
  Val(StringOfChar('0', 300), Medium, Code);
  WriteLn(Code);
  Val('77', Medium);
  WriteLn(Medium);
end.
