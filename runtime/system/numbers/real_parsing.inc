{ Val for reals, correctly rounded to the widest real type, and for Currency. }

const
{$ifdef FPC_HAS_TYPE_EXTENDED}
  ValRealBias = $3FFF;
  ExactPowersOfTen = 27;
  { Beyond this power of ten, in either direction, lie only infinity and zero. }
  DecimalRange = 4960;
{$else}
  ValRealBias = $3FF;
  ExactPowersOfTen = 22;
  DecimalRange = 330;
{$endif}
  ValRealMaxExp = 2 * ValRealBias + 1;
  ValRealLeadingBit = QWord(QWord(1) shl (ValRealBits - 1));
  QuietNanBits = QWord(QWord(3) shl (ValRealBits - 2));

function ComposeReal(BiasedExponent: SizeInt; Mantissa: QWord): TValRealRec;
begin
  FillChar(Result, SizeOf(Result), 0);
  Result.Exp := BiasedExponent;
  Result.Frac := Mantissa;
end;

{ Rounds Number * 2^Exponent, which has more bits than a mantissa, ties to even. }
function RoundToReal(var Number: TBigNumber; Exponent: SizeInt): TValRealRec;
var
  Excess, Biased: SizeInt;
  Sticky, Half: Boolean;
begin
  Excess := BigBitLength(Number) - ValRealBits;
  Biased := Exponent + Excess + ValRealBits - 1 + ValRealBias;
  if Biased < 1 then
  begin
    Inc(Excess, 1 - Biased);
    Biased := 1;
  end;
  BigShiftRight(Number, Excess - 1);
  Sticky := Number.Inexact;
  Half := Odd(BigLowBits(Number));
  BigShiftRight(Number, 1);
  if Half and (Sticky or Odd(BigLowBits(Number))) then
    BigMultiplyAdd(Number, 1, 1);
  if BigBitLength(Number) > ValRealBits then
  begin
    BigShiftRight(Number, 1);
    Inc(Biased);
  end;
  if Biased >= ValRealMaxExp then
    Result := ComposeReal(ValRealMaxExp, ValRealLeadingBit)
  else if BigBitLength(Number) < ValRealBits then
    Result := ComposeReal(0, BigLowBits(Number))
  else
    Result := ComposeReal(Biased, BigLowBits(Number));
end;

{ With both operands exact, one float operation rounds correctly. }
function ScaleExactly(Mantissa: Int64; Tens: SizeInt): ValReal;
var
  Power: ValReal;
begin
  Power := FPower10(1, Abs(Tens));
  Result := Mantissa;
  if Tens < 0 then
    Result := Result / Power
  else
    Result := Result * Power;
end;

{ The real nearest to Number * 10^Tens. }
function DecimalToReal(var Number: TBigNumber; Tens: SizeInt): TValRealRec;
const
  Log2Of10Scaled = 217706;
var
  Bits, Magnitude, Twos: SizeInt;
begin
  Bits := BigBitLength(Number);
  Magnitude := Tens + Bits * 30103 div 100000;
  if (Bits = 0) or (Magnitude < -DecimalRange) then
    Exit(ComposeReal(0, 0));
  if Magnitude > DecimalRange then
    Exit(ComposeReal(ValRealMaxExp, ValRealLeadingBit));
  if (Bits < ValRealBits) and (Abs(Tens) <= ExactPowersOfTen) then
  begin
    Result.Value := ScaleExactly(Int64(BigLowBits(Number)), Tens);
    Exit;
  end;
  Twos := ValRealBits + 4 - Bits - SarLongInt(Tens * Log2Of10Scaled, 16);
  BigScale(Number, Twos, Tens);
  Result := RoundToReal(Number, -Twos);
end;

{ Appends a run of digits to Number and returns its length. }
function TakeDecimalDigits(const Source: ShortString; var Position: SizeInt;
  var Number: TBigNumber): SizeInt;
var
  Group, Factor: LongWord;
begin
  Result := Position;
  repeat
    Group := 0;
    Factor := 1;
    while (Factor < 1000000000) and (CharAt(Source, Position) in ['0'..'9']) do
    begin
      Group := Group * 10 + LongWord(Ord(Source[Position]) - Ord('0'));
      Factor := Factor * 10;
      Inc(Position);
    end;
    BigMultiplyAdd(Number, Factor, Group);
  until Factor < 1000000000;
  Result := Position - Result;
end;

function TakeExponent(const Source: ShortString; var Position: SizeInt): SizeInt;
var
  Negative: Boolean;
begin
  Result := 0;
  Negative := TakeSign(Source, Position);
  while CharAt(Source, Position) in ['0'..'9'] do
  begin
    if Result < 10 * DecimalRange then
      Result := Result * 10 + Ord(Source[Position]) - Ord('0');
    Inc(Position);
  end;
  if Negative then
    Result := -Result;
end;

{ Reads Number * 10^Tens from Position to the end. On failure Position is where the fault lies. }
function TakeFinite(const Source: ShortString; var Position: SizeInt; out Number: TBigNumber;
  out Tens: SizeInt): Boolean;
begin
  if Position > Length(Source) then
    Exit(False);
  BigAssign(Number, 0);
  TakeDecimalDigits(Source, Position, Number);
  Tens := 0;
  if CharAt(Source, Position) = '.' then
  begin
    Inc(Position);
    Tens := -TakeDecimalDigits(Source, Position, Number);
  end;
  if CharAt(Source, Position) in ['e', 'E'] then
  begin
    Inc(Position);
    if Position > Length(Source) then
      Exit(False);
    Inc(Tens, TakeExponent(Source, Position));
  end;
  Result := Position > Length(Source);
end;

function EndsWithWord(const Source: ShortString; Position: SizeInt; const Name: ShortString): Boolean;
begin
  Result := (Position + Length(Name) - 1 = Length(Source)) and
    (MatchingLength(Name, Source, Position) = Length(Name));
end;

function ValFloat(const Source: ShortString; out Code: SizeInt): ValReal; compilerproc;
var
  Negative: Boolean;
  Fields: TValRealRec;
  Number: TBigNumber;
  Tens: SizeInt;
begin
  Code := FirstNonSpace(Source);
  Negative := TakeSign(Source, Code);
  if EndsWithWord(Source, Code, 'Inf') then
    Fields := ComposeReal(ValRealMaxExp, ValRealLeadingBit)
  else if EndsWithWord(Source, Code, 'Nan') then
  begin
    Fields := ComposeReal(ValRealMaxExp, QuietNanBits);
    Negative := True;
  end
  else if TakeFinite(Source, Code, Number, Tens) then
    Fields := DecimalToReal(Number, Tens)
  else
    Exit(0);
  Code := 0;
  Fields.Sign := Negative;
  Result := Fields.Value;
end;

{$ifdef FPC_HAS_TYPE_EXTENDED}
{ An Extended holds all the digits of a Currency. }
function ValCurrency(const Source: ShortString; out Code: SizeInt): Currency; compilerproc;
begin
  Result := ValFloat(Source, Code);
end;
{$else}
{ Rounds Number * 10^Tens to a whole number, ties to even. False if that is above Limit. }
function RoundToWhole(var Number: TBigNumber; Tens: SizeInt; Limit: QWord; out Whole: QWord): Boolean;
var
  IsUp: Boolean;
begin
  Whole := 0;
  if (BigBitLength(Number) = 0) or (Tens < -High(ShortString)) then
    Exit(True);
  if Tens >= Length('9223372036854775807') then
    Exit(False);
  BigScale(Number, 1, Tens);
  IsUp := Odd(BigLowBits(Number)) and (Number.Inexact or Odd(BigLowBits(Number) shr 1));
  BigShiftRight(Number, 1);
  BigMultiplyAdd(Number, 1, Ord(IsUp));
  Whole := BigLowBits(Number);
  Result := (BigBitLength(Number) <= 64) and (Whole <= Limit);
end;

function ValCurrency(const Source: ShortString; out Code: SizeInt): Currency; compilerproc;
var
  Units: QWord absolute Result;
  Negative: Boolean;
  Number: TBigNumber;
  Tens: SizeInt;
begin
  Code := FirstNonSpace(Source);
  Negative := TakeSign(Source, Code);
  if not TakeFinite(Source, Code, Number, Tens) or
    not RoundToWhole(Number, Tens + CurrencyDecimals, QWord(High(Int64)) + QWord(Ord(Negative)), Units) then
    Exit(0);
  Code := 0;
  if Negative then
    Units := QWord(-Int64(Units));
end;
{$endif}
