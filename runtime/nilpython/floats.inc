{ Python's floating-point arithmetic. Traps are masked while it runs. }

const
  SignBit = QWord(1) shl 63;
  FractionBits = 52;
  InfinityBits = QWord($7FF0000000000000);
  TwoToThe63: Double = 9223372036854775808.0;

function BitsOf(Value: Double): QWord; inline;
begin
  Result := PQWord(@Value)^;
end;

function FloatOf(Bits: QWord): Double; inline;
begin
  Result := PDouble(@Bits)^;
end;

function IsFinite(Value: Double): Boolean; inline;
begin
  Result := BitsOf(Value) and not SignBit < InfinityBits;
end;

function IsNan(Value: Double): Boolean; inline;
begin
  Result := BitsOf(Value) and not SignBit > InfinityBits;
end;

var
  NanCount: LongWord;

function NotANumber: Double;
begin
  Inc(NanCount);
  Result := FloatOf(InfinityBits or QWord(1) shl (FractionBits - 1) or NanCount);
end;

{ The size of a finite value is Mantissa * 2^Exponent. }
procedure Decompose(Bits: QWord; out Mantissa: QWord; out Exponent: SizeInt);
begin
  Mantissa := Bits and (QWord(1) shl FractionBits - 1);
  Exponent := Bits shr FractionBits and $7FF;
  if Exponent = 0 then
    Exponent := 1
  else
    Mantissa := Mantissa or QWord(1) shl FractionBits;
  Dec(Exponent, 1023 + FractionBits);
end;

function ScaleFor(Value: Double): Double;
begin
  Result := TimesPowerOfTwo(1, -ExponentOf(Value));
  if not IsFinite(Result) then
    Result := 0;
end;

function Magnitude(Value: Double): Double;
begin
  Result := Abs(Value);
end;

function SquareRoot(Value: Double): Double;
begin
  Result := Sqrt(Value);
end;

function WithSignOf(Value, Sign: Double): Double;
begin
  Result := FloatOf(BitsOf(Value) and not SignBit or BitsOf(Sign) and SignBit);
end;

function WholePart(Value: Double): Double;
begin
  if Abs(Value) < TwoToThe63 then
    Result := WithSignOf(Trunc(Value), Value)
  else
    Result := Value;
end;

function DivideFloats(Left, Right: Double): Double;
begin
  if Right = 0 then
    Throw(ZeroDivisionError, 'float division by zero');
  Result := Left / Right;
end;

function ModuloFloats(Left, Right: Double): Double;
begin
  if Right = 0 then
    Throw(ZeroDivisionError, 'float modulo');
  Result := RealFmod(Left, Right);
  if Result = 0 then
    Result := WithSignOf(0, Right)
  else if (Result < 0) <> (Right < 0) then
    Result := Result + Right;
end;

function FloorDivideFloats(Left, Right: Double): Double;
var
  Rest, Quotient: Double;
begin
  if Right = 0 then
    Throw(ZeroDivisionError, 'float floor division by zero');
  Rest := RealFmod(Left, Right);
  Quotient := (Left - Rest) / Right;
  if (Rest <> 0) and ((Rest < 0) <> (Right < 0)) then
    Quotient := Quotient - 1;
  if Quotient = 0 then
    Exit(WithSignOf(0, Left / Right));
  { The division may have missed the whole number by a little. }
  Result := WholePart(Quotient);
  if Abs(Quotient - Result) > 0.5 then
    Result := Result + WithSignOf(1, Quotient);
end;

procedure CheckPower(Base, Exponent, Outcome: Double); noinline;
begin
  if not IsFinite(Base) or not IsFinite(Exponent) then
    Exit;
  if Base = 0 then
    Throw(ZeroDivisionError, '0.0 cannot be raised to a negative power');
  if IsNan(Outcome) then
    Throw(ValueError, 'a negative number to a fractional power would be complex');
  Throw(OverflowError, '(34, ''Numerical result out of range'')');
end;

function PowerOfFloat(Base, Exponent: Double): Double;
begin
  if Exponent = 2 then
    Result := Base * Base
  else
    Result := RealPow(Base, Exponent);
  if not IsFinite(Result) then
    CheckPower(Base, Exponent, Result);
end;
