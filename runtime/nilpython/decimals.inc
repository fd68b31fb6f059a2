{ Floats as exact decimal numbers. Printing, rounding and parsing all compare
  with the points halfway between floats, so each gives the correct result. }

const
  { No halfway point has more significant digits. }
  DecimalCapacity = 780;

type
  { The value 0.Digits * 10^Point, with no zero at either end. Zero has no digits. }
  TDecimal = record
    Count, Point: SizeInt;
    Digits: array[0..DecimalCapacity - 1] of Byte;
  end;

procedure TrimZeros(var Number: TDecimal);
begin
  while (Number.Count > 0) and (Number.Digits[Number.Count - 1] = 0) do
    Dec(Number.Count);
end;

{ Mantissa / 2^Places, where ten times the fraction fits a word. }
procedure MakeShortDecimal(out Number: TDecimal; Mantissa: QWord; Places: SizeInt);
var
  Whole, Rest, Mask: QWord;
  Count, Index: SizeInt;
begin
  Whole := Mantissa shr Places;
  Count := 0;
  Rest := Whole;
  while Rest > 0 do
  begin
    Rest := Rest div 10;
    Inc(Count);
  end;
  for Index := Count - 1 downto 0 do
  begin
    Number.Digits[Index] := Whole mod 10;
    Whole := Whole div 10;
  end;
  Number.Point := Count;
  Mask := QWord(1) shl Places - 1;
  Rest := Mantissa and Mask;
  while Rest > 0 do
  begin
    Rest := Rest * 10;
    Number.Digits[Count] := Rest shr Places;
    if (Count = 0) and (Rest <= Mask) then
      Dec(Number.Point)
    else
      Inc(Count);
    Rest := Rest and Mask;
  end;
  Number.Count := Count;
  TrimZeros(Number);
end;

{ Mantissa * 2^Exponent. Dividing by two is multiplying by five and moving the point. }
procedure MakeDecimal(out Number: TDecimal; Mantissa: QWord; Exponent: SizeInt);
const
  LimbBase = 1000000000;
  LimbDigits = 9;
  Bases: array[Boolean] of Byte = (2, 5);
var
  Limbs: array[0..DecimalCapacity div LimbDigits] of LongWord;
  Count, Index, Remaining, Place: SizeInt;
  Factor, Carry: QWord;
begin
  if (Mantissa > 0) and (Exponent <= 0) and (Exponent >= -60) then
  begin
    MakeShortDecimal(Number, Mantissa, -Exponent);
    Exit;
  end;
  Count := 0;
  Remaining := Abs(Exponent);
  Carry := Mantissa;
  repeat
    while Carry > 0 do
    begin
      Limbs[Count] := Carry mod LimbBase;
      Carry := Carry div LimbBase;
      Inc(Count);
    end;
    if Remaining = 0 then
      Break;
    Factor := 1;
    while (Remaining > 0) and (Factor < LimbBase) do
    begin
      Factor := Factor * Bases[Exponent < 0];
      Dec(Remaining);
    end;
    for Index := 0 to Count - 1 do
    begin
      Inc(Carry, Limbs[Index] * Factor);
      Limbs[Index] := Carry mod LimbBase;
      Carry := Carry div LimbBase;
    end;
  until False;
  Number.Count := 0;
  for Index := Count - 1 downto 0 do
    for Place := 1 to LimbDigits do
    begin
      Number.Digits[Number.Count] := Limbs[Index] div (LimbBase div 10);
      Limbs[Index] := Limbs[Index] mod (LimbBase div 10) * 10;
      Inc(Number.Count, Ord((Number.Count > 0) or (Number.Digits[0] > 0)));
    end;
  Number.Point := Number.Count + Exponent * Ord(Exponent < 0);
  if Number.Count = 0 then
    Number.Point := 1;
  TrimZeros(Number);
end;

procedure ExactDecimal(out Number: TDecimal; Value: Double);
var
  Mantissa: QWord;
  Exponent: SizeInt;
begin
  Decompose(BitsOf(Value), Mantissa, Exponent);
  MakeDecimal(Number, Mantissa, Exponent);
end;

{ The point halfway from the float with these bits to the next one. }
procedure HalfwayAbove(out Number: TDecimal; Bits: QWord);
var
  Mantissa: QWord;
  Exponent: SizeInt;
begin
  Decompose(Bits, Mantissa, Exponent);
  MakeDecimal(Number, 2 * Mantissa + 1, Exponent - 1);
end;

function DigitAt(const Number: TDecimal; Index: Int64): Byte; inline;
begin
  Result := 0;
  if IsBelow(Index, Number.Count) then
    Result := Number.Digits[Index];
end;

{ Neither is zero. }
function OrderOfDecimals(const Left, Right: TDecimal): SizeInt;
var
  Index: SizeInt;
begin
  if Left.Point <> Right.Point then
    Exit(Left.Point - Right.Point);
  for Index := 0 to Left.Count - 1 do
    if Left.Digits[Index] <> DigitAt(Right, Index) then
      Exit(SizeInt(Left.Digits[Index]) - DigitAt(Right, Index));
  Result := Left.Count - Right.Count;
end;

procedure RoundUpDecimal(var Number: TDecimal; Count: SizeInt);
begin
  while (Count > 0) and (Number.Digits[Count - 1] = 9) do
    Dec(Count);
  if Count = 0 then
  begin
    Number.Digits[0] := 0;
    Inc(Number.Point);
    Count := 1;
  end;
  Inc(Number.Digits[Count - 1]);
  Number.Count := Count;
end;

{ To Count significant digits; a tie goes to the even one. }
procedure RoundDecimal(var Number: TDecimal; Count: Int64);
begin
  if Count >= Number.Count then
    Exit;
  if (DigitAt(Number, Count) > 5) or (DigitAt(Number, Count) = 5) and
    ((Number.Count > Count + 1) or Odd(DigitAt(Number, Count - 1))) then
    RoundUpDecimal(Number, Count)
  else
  begin
    Number.Count := Count * Ord(Count > 0);
    TrimZeros(Number);
  end;
end;

{ The fewest digits that read back as Value. A halfway point reads as the even float. }
procedure ShortestDecimal(out Number: TDecimal; Value: Double);
const
  AlwaysKept = 15;
  AlwaysEnough = 17;
var
  Exact, Lower, Upper: TDecimal;
  Bits: QWord;
  Count, First: SizeInt;

  function ReadsBack: Boolean;
  begin
    Result := (OrderOfDecimals(Number, Lower) >= Ord(Odd(Bits))) and
      (OrderOfDecimals(Upper, Number) >= Ord(Odd(Bits)));
  end;

begin
  Bits := BitsOf(Value) and not SignBit;
  ExactDecimal(Number, Value);
  if Number.Count <= AlwaysKept then
    Exit;
  Exact := Number;
  HalfwayAbove(Lower, Bits - 1);
  HalfwayAbove(Upper, Bits);
  First := AlwaysKept;
  if Bits shr FractionBits = 0 then
    First := 1;
  for Count := First to AlwaysEnough do
  begin
    Number := Exact;
    RoundDecimal(Number, Count);
    if ReadsBack then
      Exit;
    { At a power of two there is more room above than below. }
    Number := Exact;
    RoundUpDecimal(Number, Count);
    if ReadsBack then
      Exit;
  end;
end;

{ Right if the digits and the power of ten are both exact as floats, and else near. }
function Estimate(const Number: TDecimal; out IsExact: Boolean): Double;
const
  ExactDigits = 15;
  ExactPower = 22;
var
  Whole: Int64;
  Count, Power, Index: SizeInt;
  Scale: Double;
begin
  Count := 0;
  Whole := 0;
  while (Count < Number.Count) and (Count < 18) do
  begin
    Whole := 10 * Whole + Number.Digits[Count];
    Inc(Count);
  end;
  Power := Number.Point - Count;
  IsExact := (Count <= ExactDigits) and (Abs(Power) <= ExactPower);
  Result := Whole;
  Scale := 1;
  for Index := 1 to Abs(Power) do
  begin
    Scale := Scale * 10;
    if (Index mod ExactPower <> 0) and (Index < Abs(Power)) then
      Continue;
    if Power > 0 then
      Result := Result * Scale
    else
      Result := Result / Scale;
    Scale := 1;
  end;
end;

function NearestFloat(const Number: TDecimal): Double;
const
  DecimalRange = 330;
var
  Bits: QWord;
  IsExact: Boolean;

  function LiesAbove(Candidate: QWord): Boolean;
  var
    Halfway: TDecimal;
  begin
    HalfwayAbove(Halfway, Candidate);
    Result := OrderOfDecimals(Number, Halfway) >= Ord(not Odd(Candidate));
  end;

begin
  if (Number.Count = 0) or (Number.Point < -DecimalRange) then
    Exit(0);
  if Number.Point > DecimalRange then
    Exit(FloatOf(InfinityBits));
  Result := Estimate(Number, IsExact);
  if IsExact then
    Exit;
  Bits := BitsOf(Result);
  while (Bits < InfinityBits) and LiesAbove(Bits) do
    Inc(Bits);
  while (Bits > 0) and not LiesAbove(Bits - 1) do
    Dec(Bits);
  Result := FloatOf(Bits);
end;

function RoundedTo(Value: Double; Places: Int64): Double;
var
  Number: TDecimal;
begin
  if not IsFinite(Value) or (Places > DecimalCapacity) then
    Exit(Value);
  if Places < -DecimalCapacity then
    Places := -DecimalCapacity;
  ExactDecimal(Number, Value);
  RoundDecimal(Number, Number.Point + Places);
  Result := WithSignOf(NearestFloat(Number), Value);
end;
