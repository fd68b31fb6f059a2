{$mode objfpc}{$H+}
type
  TOdd = packed record
    Tag: Byte;
    Count: LongWord;
  end;
  TBits = bitpacked record
    Low: 0..7;
    High: 0..31;
    Whole: Byte;
    Rest: Word;
  end;

procedure Double(var Value: Byte);
begin
  Value := Value * 2;
end;

var
  Odd: TOdd;
  Bits: TBits;
  Reached: ^TBits = @Bits;
  Text: string = 'ab';
begin
  Volatile(Odd.Count) := 40;
  Inc(Volatile(Odd.Count), 2);
  Volatile(Bits.High) := 17;
  Reached^.Whole := 4;
  Double(Volatile(Reached^.Whole));
  Double(Reached^.Whole);
  Volatile(Text[2]) := 'c';
  WriteLn(Volatile(Odd).Count, ' ', Volatile(Bits.High), ' ', Bits.Whole, ' ', Volatile(Text), ' ', Volatile(3));
  WriteLn(@Volatile(Odd) = @Odd, ' ', PByte(@Reached^.Whole) - PByte(Reached));
end.
