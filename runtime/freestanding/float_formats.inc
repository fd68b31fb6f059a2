{ IEEE 754 numbers taken apart and put together again, rounding to nearest even.
  A float is passed as the integer of its size, as these targets' ABIs have it. }

type
  TDoubleBits = QWord;
  TSingleBits = LongWord;

  TFormat = record
    FractionBits: Byte;
    ExponentBits: Byte;
  end;

  TKind = (Zero, Finite, Infinite, NotANumber);

  { A finite number is Digits * 2^Scale. The lowest bit of Digits is sticky: it is
    set if any bit below it was lost. }
  TNumber = record
    Kind: TKind;
    Negative: Boolean;
    Scale: LongInt;
    Digits: QWord;
  end;

const
  DoubleFormat: TFormat = (FractionBits: 52; ExponentBits: 11);
  SingleFormat: TFormat = (FractionBits: 23; ExponentBits: 8);
  { Where a normal number has its highest bit. One more leaves room for a carry. }
  TopBit = 62;
  DoubleSign = QWord(1) shl 63;

function ShiftRightSticky(Digits: QWord; Count: LongInt): QWord;
begin
  if Count > 63 then
    Exit(Ord(Digits <> 0));
  Result := Digits shr Count;
  if Result shl Count <> Digits then
    Result := Result or 1;
end;

procedure Normalize(var Number: TNumber);
var
  Shift: LongInt;
begin
  if Number.Kind <> Finite then
    Exit;
  if Number.Digits = 0 then
  begin
    Number.Kind := Zero;
    Exit;
  end;
  Shift := TopBit - LongInt(BsrQWord(Number.Digits));
  if Shift < 0 then
    Number.Digits := ShiftRightSticky(Number.Digits, -Shift)
  else
    Number.Digits := Number.Digits shl Shift;
  Dec(Number.Scale, Shift);
end;

function TopExponent(constref Format: TFormat): LongInt; inline;
begin
  Result := 1 shl Format.ExponentBits - 1;
end;

function Decode(Bits: QWord; constref Format: TFormat): TNumber;
var
  Exponent: LongInt;
  Hidden: QWord;
begin
  Hidden := QWord(1) shl Format.FractionBits;
  Exponent := Bits shr Format.FractionBits;
  Result.Negative := Exponent > TopExponent(Format);
  Exponent := Exponent and TopExponent(Format);
  Result.Digits := Bits and (Hidden - 1);
  Result.Kind := Finite;
  if Exponent = TopExponent(Format) then
    Result.Kind := TKind(Ord(Infinite) + Ord(Result.Digits <> 0))
  else if Exponent = 0 then
    Exponent := 1
  else
    Inc(Result.Digits, Hidden);
  Result.Scale := Exponent - TopExponent(Format) div 2 - Format.FractionBits;
  Normalize(Result);
end;

function RoundedShiftRight(Digits: QWord; Count: LongInt): QWord;
begin
  { Keeps the bit that decides, and a sticky one. }
  Result := ShiftRightSticky(Digits, Count - 2);
  Result := (Result + 1 + Result shr 2 and 1) shr 2;
end;

{ The hidden bit, and a carry out of the fraction, add to the exponent. }
function EncodeFinite(constref Number: TNumber; constref Format: TFormat): QWord;
var
  Exponent, Dropped: LongInt;
begin
  Exponent := Number.Scale + TopBit + TopExponent(Format) div 2;
  if Exponent >= TopExponent(Format) then
    Exit(QWord(TopExponent(Format)) shl Format.FractionBits);
  Dropped := TopBit - Format.FractionBits;
  if Exponent < 1 then
  begin
    Inc(Dropped, 1 - Exponent);
    Exponent := 1;
  end;
  Result := QWord(Exponent - 1) shl Format.FractionBits + RoundedShiftRight(Number.Digits, Dropped);
end;

function Encode(Number: TNumber; constref Format: TFormat): QWord;
begin
  Normalize(Number);
  case Number.Kind of
    Zero:
      Result := 0;
    Finite:
      Result := EncodeFinite(Number, Format);
    Infinite:
      Result := QWord(TopExponent(Format)) shl Format.FractionBits;
    NotANumber:
      Result := QWord(2 * TopExponent(Format) + 1) shl (Format.FractionBits - 1);
  end;
  if Number.Negative then
    Result := Result or QWord(1) shl (Format.FractionBits + Format.ExponentBits);
end;

function Widen(Value: TSingleBits): TDoubleBits; cdecl; [public, alias: '__extendsfdf2'];
begin
  Result := Encode(Decode(Value, SingleFormat), DoubleFormat);
end;

function Narrow(Value: TDoubleBits): TSingleBits; cdecl; [public, alias: '__truncdfsf2'];
begin
  Result := Encode(Decode(Value, DoubleFormat), SingleFormat);
end;
