{ Python's integer arithmetic: division rounds down, and nothing wraps. }

function IsBelow(Index, Count: Int64): Boolean;
begin
  Result := QWord(Index) < QWord(Count);
end;

function Within(Value, Least, Greatest: Int64): Int64;
begin
  if (Value < Least) or (Value > Greatest) then
    Throw(OverflowError, 'the int does not fit the Pascal type');
  Result := Value;
end;

function FloorDivide(Left, Right: Int64): Int64;
begin
  if Right = 0 then
    Throw(ZeroDivisionError, 'integer division or modulo by zero');
  if (Right = -1) and (Left = Low(Int64)) then
    FailOverflow;
  { Complementing a negative number makes it one that rounds the right way. }
  if Right > 0 then
    Result := Int64(QWord(Left xor SarInt64(Left, 63)) div QWord(Right)) xor SarInt64(Left, 63)
  else
    Result := Left div Right - Ord(Left mod Right > 0);
end;

function Modulo(Left, Right: Int64): Int64;
begin
  if Right = 0 then
    Throw(ZeroDivisionError, 'integer modulo by zero');
  if Right = -1 then
    Exit(0);
  if (Left or Right) >= 0 then
    Exit(QWord(Left) mod QWord(Right));
  Result := Left mod Right;
  if (Result <> 0) and (Result xor Right < 0) then
    Inc(Result, Right);
end;

function SizeOfInteger(Value: Int64): QWord; inline;
begin
  Result := QWord(Abs(Value));
end;

{ Long division, to more bits than a float has. The last one says whether any remain. }
function DivideLarge(Left, Right: Int64): Double; noinline;
var
  Quotient, Rest, Divisor: QWord;
  Scale: Double;
begin
  if Right = 0 then
    Throw(ZeroDivisionError, 'division by zero');
  Divisor := SizeOfInteger(Right);
  Quotient := SizeOfInteger(Left) div Divisor;
  Rest := SizeOfInteger(Left) mod Divisor;
  Scale := 1 - 2 * Ord((Left < 0) <> (Right < 0));
  while (Rest <> 0) and (Quotient shr 55 = 0) do
  begin
    Quotient := Quotient shl 1 or QWord(Ord(Rest shl 1 >= Divisor));
    Rest := Rest shl 1 mod Divisor;
    Scale := Scale * 2;
  end;
  Result := Quotient or QWord(Ord(Rest <> 0));
  Result := Result / Scale;
end;

function DivideIntegers(Left, Right: Int64): Double;
const
  ExactBits = 53;
var
  Dividend, Divisor: Double;
begin
  if (Right = 0) or ((SizeOfInteger(Left) or SizeOfInteger(Right)) shr ExactBits <> 0) then
    Exit(DivideLarge(Left, Right));
  Dividend := Left;
  Divisor := Right;
  Result := Dividend / Divisor;
end;

function Total(Left, Right: Int64): Int64; inline;
begin
  Result := Left + Right;
  if (Result xor Left) and (Result xor Right) < 0 then
    FailOverflow;
end;

function Excess(Left, Right: Int64): Int64; inline;
begin
  Result := Left - Right;
  if (Left xor Right) and (Left xor Result) < 0 then
    FailOverflow;
end;

function Product(Left, Right: Int64): Int64; inline;
const
  SmallFactors = 31;
begin
  Result := Left * Right;
  if ((SizeOfInteger(Left) or SizeOfInteger(Right)) shr SmallFactors <> 0) and (Left <> 0) then
    if (Left = -1) and (Right = Low(Int64)) or (Left <> -1) and (Result div Left <> Right) then
      FailOverflow;
end;

function PowerOfInteger(Base, Exponent: Int64): Int64;
begin
  if Exponent < 0 then
    Throw(ValueError, 'an int to a negative power would be a float: make the base a float');
  Result := 1;
  while Exponent > 0 do
  begin
    if Odd(Exponent) then
      Result := Product(Result, Base);
    Exponent := Exponent shr 1;
    if Exponent > 0 then
      Base := Product(Base, Base);
  end;
end;

function PowerAsFloat(Base, Exponent: Int64): Double;
begin
  if Exponent < 0 then
    Result := PowerOfFloat(Base, Exponent)
  else
    Result := PowerOfInteger(Base, Exponent);
end;

{ The factors are below the modulus, which is below 2^63, so no sum overflows. }
function ProductModulo(Left, Right, Modulus: QWord): QWord;
begin
  if (Left or Right) shr 32 = 0 then
    Exit(Left * Right mod Modulus);
  Result := 0;
  while Right > 0 do
  begin
    if Odd(Right) then
      Result := (Result + Left) mod Modulus;
    Left := (Left + Left) mod Modulus;
    Right := Right shr 1;
  end;
end;

function PowerModulo(Base, Exponent, Modulus: Int64): Int64;
begin
  Result := 1 mod Modulus;
  while Exponent > 0 do
  begin
    if Odd(Exponent) then
      Result := ProductModulo(Result, Base, Modulus);
    Base := ProductModulo(Base, Base, Modulus);
    Exponent := Exponent shr 1;
  end;
end;

function ShiftRight(Value, Count: Int64): Int64;
begin
  if Count < 0 then
    Throw(ValueError, 'negative shift count');
  if Count > 63 then
    Count := 63;
  Result := SarInt64(Value, Count);
end;

function ShiftLeft(Value, Count: Int64): Int64;
begin
  Result := 0;
  if Count <= 63 then
    Result := Value shl Count;
  if ShiftRight(Result, Count) <> Value then
    FailOverflow;
end;

function BitLength(Value: Int64): Int64;
begin
  if Value = 0 then
    Exit(0);
  Result := BsrQWord(SizeOfInteger(Value)) + 1;
end;

function BitCount(Value: Int64): Int64;
begin
  Result := PopCnt(SizeOfInteger(Value));
end;
