{ Between ints and floats. A result is the nearest float, and a comparison is exact. }

const
  LeastExponent = -1074;
  TwoToThe61: Double = 2305843009213693952.0;

{ The float nearest to Mantissa * 2^Exponent, or infinity. }
function ScaledFloat(Mantissa: QWord; Exponent: Int64): Double;
var
  Excess: Int64;
  Dropped, Half: QWord;
begin
  if Mantissa = 0 then
    Exit(0);
  Excess := Int64(BsrQWord(Mantissa)) - FractionBits;
  if Exponent + Excess < LeastExponent then
    Excess := LeastExponent - Exponent;
  if Excess > 63 then
    Exit(0);
  if Excess <= 0 then
    Mantissa := Mantissa shl -Excess
  else
  begin
    Half := QWord(1) shl (Excess - 1);
    Dropped := Mantissa and (2 * Half - 1);
    Mantissa := Mantissa shr Excess;
    Inc(Mantissa, Ord((Dropped > Half) or (Dropped = Half) and Odd(Mantissa)));
  end;
  { The mantissa's top bit, if it is there, adds one to the exponent's field. }
  Exponent := Exponent + Excess - LeastExponent;
  if Exponent >= $7FE then
    Exit(FloatOf(InfinityBits));
  Result := FloatOf(QWord(Exponent) shl FractionBits + Mantissa);
end;

function TimesPowerOfTwo(Value: Double; Exponent: Int64): Double;
var
  Mantissa: QWord;
  Own: SizeInt;
begin
  if not IsFinite(Value) then
    Exit(Value);
  Decompose(BitsOf(Value), Mantissa, Own);
  Result := WithSignOf(ScaledFloat(Mantissa, Exponent + Own), Value);
end;

function ExponentOf(Value: Double): Int64;
var
  Mantissa: QWord;
  Own: SizeInt;
begin
  Decompose(BitsOf(Value), Mantissa, Own);
  Result := 0;
  if IsFinite(Value) and (Mantissa <> 0) then
    Result := Own + Int64(BsrQWord(Mantissa)) + 1;
end;

function FloatBitsOfLarge(Value: Int64): Int64; noinline;
var
  Mantissa: QWord;
  Exponent: Int64;
begin
  Mantissa := LeadingBits(Value, Exponent);
  Result := Int64(BitsOf(ScaledFloat(Mantissa, Exponent)) or QWord(Value) and SignBit);
end;

function IntegerAsFloat(Value: Int64): Double;
begin
  Result := Value;
  if Rarely(not IsSmall(Value)) then
  begin
    Result := FloatOf(QWord(Apart(FloatBitsOfLarge(Value))));
    if not IsFinite(Result) then
      Throw(OverflowError, 'int too large to convert to float');
  end;
end;

function LargeOfFloat(Value: Double): Int64; noinline;
var
  Mantissa: QWord;
  Exponent: SizeInt;
begin
  Decompose(BitsOf(Value), Mantissa, Exponent);
  Result := ShiftLargeLeft(Int64(Mantissa) * (1 - 2 * Ord(Value < 0)), Exponent);
end;

procedure FailToConvert(Value: Double); noreturn; noinline;
begin
  if IsNan(Value) then
    Throw(ValueError, 'cannot convert float NaN to integer');
  Throw(OverflowError, 'cannot convert float infinity to integer');
end;

function Truncated(Value: Double): Int64;
begin
  if not Rarely(not (Abs(Value) < TwoToThe61)) then
    Exit(Trunc(Value));
  if not IsFinite(Value) then
    FailToConvert(Value);
  Result := Apart(LargeOfFloat(Value));
end;

function Rounded(Value: Double): Int64;
begin
  if Abs(Value) < TwoToThe61 then
    Result := Round(Value)
  else
    Result := Truncated(Value);
end;

function DifferenceOfLarge(Left: Int64; Right: Double): Double; noinline;
begin
  if not IsFinite(Right) then
    Result := -Right
  else
    Result := CompareLarge(Left, Truncated(Right));
end;

{ Has the sign of the exact difference. }
function Difference(Left: Int64; Right: Double): Double; inline;
var
  Approximate: Double;
begin
  if Rarely(not IsSmall(Left)) then
    Exit(DifferenceOfLarge(Left, Right));
  Approximate := Left;
  if Approximate <> Right then
    Result := Approximate - Right
  else
    Result := Left - Trunc(Right);
end;

function AbsoluteInteger(Value: Int64): Int64; inline;
begin
  Result := Value;
  if Value < 0 then
    Result := SubtractWithSmall(0, Value);
end;

{ The quotient is worked out to more bits than a float has. The last one says whether any remain. }
function DivideExactly(Left, Right: Int64): Double; noinline;
const
  QuotientBits = 57;
var
  Dividend, Divisor, Exponent: Int64;
begin
  if Right = 0 then
    Throw(ZeroDivisionError, 'division by zero');
  Dividend := AbsoluteInteger(Left);
  Divisor := AbsoluteInteger(Right);
  Exponent := BitLength(Dividend) - BitLength(Divisor) - QuotientBits;
  if Exponent < 0 then
    Dividend := ShiftLeft(Dividend, -Exponent)
  else
    Divisor := ShiftLeft(Divisor, Exponent);
  Result := ScaledFloat(FloorDivide(Dividend, Divisor) or Ord(Modulo(Dividend, Divisor) <> 0), Exponent);
  if not IsFinite(Result) then
    Throw(OverflowError, 'integer division result too large for a float');
  Result := FloatOf(BitsOf(Result) or QWord(Left xor Right) and SignBit);
end;

function DivideIntegers(Left, Right: Int64): Double;
const
  ExactBits = 53;
var
  Dividend, Divisor: Double;
begin
  if Rarely((Right = 0) or ((SizeOfInteger(Left) or SizeOfInteger(Right)) shr ExactBits <> 0)) then
    Exit(DivideExactly(Left, Right));
  Dividend := Left;
  Divisor := Right;
  Result := Dividend / Divisor;
end;

function PowerAsFloat(Base, Exponent: Int64): Double;
begin
  if Exponent < 0 then
    Result := PowerOfFloat(IntegerAsFloat(Base), IntegerAsFloat(Exponent))
  else
    Result := IntegerAsFloat(PowerOfInteger(Base, Exponent));
end;
