{ Python's integer arithmetic: division rounds down, and nothing wraps. Each operation is the
  machine's if that is enough, as large_store.inc explains. }

function IsBelow(Index, Count: Int64): Boolean;
begin
  Result := QWord(Index) < QWord(Count);
end;

function AreSmall(Left, Right: Int64): Boolean; inline;
begin
  Result := (QWord(Left + Int64(1) shl SmallBits) or QWord(Right + Int64(1) shl SmallBits)) shr (SmallBits + 1) = 0;
end;

function IntegerOfWord(Value: Int64): Int64;
begin
  Result := Value;
  if Rarely(not IsSmall(Value)) then
    Result := Apart(LargeOfWord(SizeOfInteger(Value), Value < 0));
end;

function IntegerOfUnsigned(Value: Int64): Int64;
begin
  Result := Value;
  if Rarely(Value shr SmallBits <> 0) then
    Result := Apart(LargeOfWord(QWord(Value), False));
end;

function LowBits(Value: Int64): Int64;
begin
  Result := Value;
  if Rarely(not IsSmall(Value)) then
    Result := Apart(LowBitsOfLarge(Value));
end;

function FitsWord(Value: Int64): Boolean;
begin
  Result := IsSmall(Value) or (BlockOf(Value)^.Count = 2) and (LowBitsOfLarge(Value) xor Value >= 0);
end;

function Within(Value, Least, Greatest: Int64): Int64;
begin
  Result := LowBits(Value);
  if Rarely(not IsSmall(Value)) and not FitsWord(Value) or (Result < Least) or (Result > Greatest) then
    FailOverflow;
end;

function UnsignedWord(Value: Int64): Int64;
begin
  if (Value < 0) or not IsSmall(Value) and (BlockOf(Value)^.Count > 2) then
    FailOverflow;
  Result := LowBits(Value);
end;

function AddIntegers(Left, Right: Int64): Int64;
begin
  Result := Left + Right;
  if Rarely(not IsSmall(Result)) then
    Result := Apart(AddLarge(Left, Right, False));
end;

function SubtractIntegers(Left, Right: Int64): Int64;
begin
  Result := Left - Right;
  if Rarely(not AreSmall(Result, Right)) then
    Result := Apart(AddLarge(Left, Right, True));
end;

function SubtractWithSmall(Left, Right: Int64): Int64;
begin
  Result := Left - Right;
  if Rarely(not IsSmall(Result)) then
    Result := Apart(AddLarge(Left, Right, True));
end;

function MultiplyIntegers(Left, Right: Int64): Int64;
begin
  Result := Left * Right;
  if Rarely(ProductOverflows(Left, Right)) or Rarely(not IsSmall(Result)) then
    Result := Apart(MultiplyLarge(Left, Right));
end;

function IsLess(Left, Right: Int64): Boolean;
begin
  Result := Left < Right;
  if Rarely(not IsSmall(Right)) then
    Result := Apart(CompareLarge(Left, Right)) < 0;
end;

function IsGreater(Left, Right: Int64): Boolean;
begin
  Result := Left > Right;
  if Rarely(not IsSmall(Right)) then
    Result := Apart(CompareLarge(Left, Right)) > 0;
end;

function IsEqual(Left, Right: Int64): Boolean;
begin
  Result := Left = Right;
  if Rarely(not IsSmall(Right)) then
    Result := Apart(CompareLarge(Left, Right)) = 0;
end;

function FloorDivideUnusually(Left, Right: Int64): Int64; noinline;
begin
  if not AreSmall(Left, Right) then
    Exit(DivideLarge(Left, Right, False));
  Result := IntegerOfWord(Left div Right - Ord((Left mod Right <> 0) and (Left xor Right < 0)));
end;

function FloorDivide(Left, Right: Int64): Int64;
begin
  if Right = 0 then
    Throw(ZeroDivisionError, 'integer division or modulo by zero');
  if Rarely((Left or Right) shr SmallBits <> 0) then
    Exit(Apart(FloorDivideUnusually(Left, Right)));
  Result := QWord(Left) div QWord(Right);
end;

function ModuloUnusually(Left, Right: Int64): Int64; noinline;
begin
  if not AreSmall(Left, Right) then
    Exit(DivideLarge(Left, Right, True));
  Result := Left mod Right;
  if (Result <> 0) and (Result xor Right < 0) then
    Inc(Result, Right);
end;

function Modulo(Left, Right: Int64): Int64;
begin
  if Right = 0 then
    Throw(ZeroDivisionError, 'integer modulo by zero');
  if Rarely((Left or Right) shr SmallBits <> 0) then
    Exit(Apart(ModuloUnusually(Left, Right)));
  Result := QWord(Left) mod QWord(Right);
end;

function AndIntegers(Left, Right: Int64): Int64;
begin
  Result := Left and Right;
  if Rarely(not AreSmall(Left, Right)) then
    Result := Apart(CombineLarge(Left, Right, BitAnd));
end;

function OrIntegers(Left, Right: Int64): Int64;
begin
  Result := Left or Right;
  if Rarely(not AreSmall(Left, Right)) then
    Result := Apart(CombineLarge(Left, Right, BitOr));
end;

function XorIntegers(Left, Right: Int64): Int64;
begin
  Result := Left xor Right;
  if Rarely(not AreSmall(Left, Right)) then
    Result := Apart(CombineLarge(Left, Right, BitXor));
end;

function ShiftRight(Value, Count: Int64): Int64;
begin
  if Count < 0 then
    Throw(ValueError, 'negative shift count');
  Result := SarInt64(Value, Count);
  if Rarely(Count > 63) or Rarely(not IsSmall(Value)) then
    Result := Apart(ShiftLargeRight(Value, Count));
end;

function ShiftLeft(Value, Count: Int64): Int64;
const
  Longest = Int64(MostLimbs) * LimbBits;
begin
  Result := Value shl Count;
  if Rarely(not IsBelow(Count, SmallBits)) or Rarely(SarInt64(Result shl 2, Count + 2) <> Value) then
  begin
    if Count < 0 then
      Throw(ValueError, 'negative shift count');
    if (Count > Longest) and (Value <> 0) then
      Throw(MemoryError, '');
    Result := Apart(ShiftLargeLeft(Value, Count));
  end;
end;

function PowerOfInteger(Base, Exponent: Int64): Int64;
var
  Bit: SizeInt;
begin
  if Exponent < 0 then
    Throw(ValueError, 'an int to a negative power would be a float: make the base a float');
  if Exponent = 0 then
    Exit(1);
  if IsBelow(Base + 1, 3) then
    Exit(Base * (1 + (Base - 1) * Ord(not Odd(LowBits(Exponent)))));
  if Exponent > Int64(MostLimbs) * LimbBits div (BitLength(Base) - 1) then
    Throw(MemoryError, '');
  if Base = 2 then
    Exit(ShiftLeft(1, Exponent));
  Result := Base;
  for Bit := SizeInt(BsrQWord(Exponent)) - 1 downto 0 do
  begin
    Result := MultiplyIntegers(Result, Result);
    if Odd(Exponent shr Bit) then
      Result := MultiplyIntegers(Result, Base);
  end;
end;

{ The limbs of the exponent may be freed once it is no longer used, so each is fetched anew. }
function HasBit(Value, Bit: Int64): Boolean; noinline;
var
  Operand: TOperand;
begin
  Unpack(Value, Operand);
  Result := Odd(Operand.Limbs[Bit div LimbBits] shr (Bit mod LimbBits));
end;

function PowerModulo(Base, Exponent, Modulus: Int64): Int64;
var
  Bit: SizeInt;
begin
  Result := Modulo(1, Modulus);
  for Bit := BitLength(Exponent) - 1 downto 0 do
  begin
    Result := Modulo(MultiplyIntegers(Result, Result), Modulus);
    if HasBit(Exponent, Bit) then
      Result := Modulo(MultiplyIntegers(Result, Base), Modulus);
  end;
end;
