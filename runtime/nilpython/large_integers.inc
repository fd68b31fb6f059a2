{ Arithmetic on ints of any size, for when that of the machine is not enough.

  These routines use nothing that inlined code does, not even the heap, and so are called Apart. Each
  reads its operands' limbs only until it finishes its result, as their blocks may then be freed. }

type
  { The sign and the limbs of an int. }
  TOperand = record
    Limbs: PLimb;
    Count: SizeInt;
    IsNegative: Boolean;
    Own: array[0..1] of TLimb;
  end;

  TBitwise = (BitAnd, BitOr, BitXor);

function SizeOfInteger(Value: Int64): QWord; inline;
begin
  Result := QWord(Abs(Value));
end;

procedure Unpack(Value: Int64; out Operand: TOperand); inline;
begin
  Operand.IsNegative := Value < 0;
  if IsSmall(Value) then
  begin
    Operand.Own[0] := Lo(SizeOfInteger(Value));
    Operand.Own[1] := Hi(SizeOfInteger(Value));
    Operand.Limbs := @Operand.Own[0];
    Operand.Count := SignificantCount(Operand.Limbs, 2);
  end
  else
  begin
    Operand.Limbs := LimbsOf(BlockOf(Value));
    Operand.Count := BlockOf(Value)^.Count;
  end;
end;

function LimbAt(const Operand: TOperand; Index: SizeInt): QWord; inline;
begin
  Result := 0;
  if Index < Operand.Count then
    Result := Operand.Limbs[Index];
end;

function BlockOfWord(Size: QWord; IsNegative: Boolean): PLarge;
begin
  Result := NewLarge(2, IsNegative);
  LimbsOf(Result)[0] := Lo(Size);
  LimbsOf(Result)[1] := Hi(Size);
end;

function LargeOfWord(Size: QWord; IsNegative: Boolean): Int64; noinline;
begin
  Result := Finished(BlockOfWord(Size, IsNegative));
end;

{ The lowest 64 bits, in two's complement. }
function LowBitsOfLarge(Value: Int64): Int64; noinline;
begin
  Result := Int64(QWord(LimbsOf(BlockOf(Value))[1]) shl LimbBits or LimbsOf(BlockOf(Value))[0]);
  if Value < 0 then
    Result := -Result;
end;

function BitLength(Value: Int64): Int64;
var
  Operand: TOperand;
begin
  Unpack(Value, Operand);
  Result := 0;
  if Operand.Count > 0 then
    Result := Int64(Operand.Count - 1) * LimbBits + BsrDWord(Operand.Limbs[Operand.Count - 1]) + 1;
end;

function BitCount(Value: Int64): Int64;
var
  Operand: TOperand;
  Index: SizeInt;
begin
  Unpack(Value, Operand);
  Result := 0;
  for Index := 0 to Operand.Count - 1 do
    Inc(Result, PopCnt(Operand.Limbs[Index]));
end;

{ Has the sign of the difference. }
function CompareLarge(Left, Right: Int64): Int64; noinline;
var
  First, Second: TOperand;
begin
  if IsSmall(Left) or IsSmall(Right) or (Left xor Right < 0) then
    Exit(Ord(Left > Right) - Ord(Left < Right));
  Unpack(Left, First);
  Unpack(Right, Second);
  Result := CompareLimbs(First.Limbs, First.Count, Second.Limbs, Second.Count);
  if Left < 0 then
    Result := -Result;
end;

{ Long has no less size than Short. }
function SumOf(const Long, Short: TOperand): Int64;
var
  Sum: PLarge;
begin
  Sum := NewLarge(Long.Count + 1, Long.IsNegative);
  LimbsOf(Sum)[Long.Count] := 0;
  if Long.IsNegative = Short.IsNegative then
    LimbsOf(Sum)[Long.Count] := AddLimbs(LimbsOf(Sum), Long.Limbs, Long.Count, Short.Limbs, Short.Count)
  else
    SubtractLimbs(LimbsOf(Sum), Long.Limbs, Long.Count, Short.Limbs, Short.Count);
  Result := Finished(Sum);
end;

function AddLarge(Left, Right: Int64; Subtracts: Boolean): Int64; noinline;
var
  First, Second: TOperand;
begin
  Unpack(Left, First);
  Unpack(Right, Second);
  Second.IsNegative := Second.IsNegative <> Subtracts;
  if CompareLimbs(First.Limbs, First.Count, Second.Limbs, Second.Count) >= 0 then
    Result := SumOf(First, Second)
  else
    Result := SumOf(Second, First);
end;

function MultiplyLarge(Left, Right: Int64): Int64; noinline;
var
  First, Second: TOperand;
  Product: PLarge;
begin
  Unpack(Left, First);
  Unpack(Right, Second);
  Product := NewLarge(First.Count + Second.Count, First.IsNegative <> Second.IsNegative);
  MultiplyLimbs(LimbsOf(Product), First.Limbs, First.Count, Second.Limbs, Second.Count);
  Result := Finished(Product);
end;

{ The quotient, rounded down, or else what that leaves. Right is not zero. }
function DivideLarge(Left, Right: Int64; WantsRest: Boolean): Int64; noinline;
const
  One: TLimb = 1;
var
  First, Second: TOperand;
  Room: array[0..31] of TLimb;
  Quotient, Rest: PLimb;
  Count, Needed: SizeInt;
  Outcome: PLarge;
  Rounds: Boolean;
begin
  Unpack(Left, First);
  Unpack(Right, Second);
  Count := First.Count - Second.Count + 1;
  if Count <= 0 then
  begin
    Rounds := (Left <> 0) and (Left xor Right < 0);
    if not WantsRest then
      Exit(-Ord(Rounds));
    Exit(AddLarge(Left, Right * Ord(Rounds), False));
  end;
  Needed := Count + First.Count + Second.Count + 1;
  Quotient := @Room[0];
  if Needed > Length(Room) then
    Quotient := AllocateLimbs(Needed);
  Rest := Quotient + Count;
  DivideLimbs(Quotient, Rest, First.Limbs, First.Count, Second.Limbs, Second.Count);
  Rounds := (Left xor Right < 0) and (SignificantCount(Rest, Second.Count) > 0);
  if WantsRest then
  begin
    Outcome := NewLarge(Second.Count, Second.IsNegative);
    if Rounds then
      SubtractLimbs(LimbsOf(Outcome), Second.Limbs, Second.Count, Rest, Second.Count)
    else
      AddLimbs(LimbsOf(Outcome), Rest, Second.Count, nil, 0);
  end
  else
  begin
    Outcome := NewLarge(Count + 1, Left xor Right < 0);
    LimbsOf(Outcome)[Count] := AddLimbs(LimbsOf(Outcome), Quotient, Count, @One, Ord(Rounds));
  end;
  if Quotient <> @Room[0] then
    FreeAside(Quotient);
  Result := Finished(Outcome);
end;

{ Turns limbs between a size and its two's complement, one by one. Carry starts at 1. }
function Complemented(Limb: TLimb; IsNegative: Boolean; var Carry: QWord): TLimb; inline;
begin
  if not IsNegative then
    Exit(Limb);
  Carry := Carry + TLimb(not Limb);
  Result := TLimb(Carry);
  Carry := Carry shr LimbBits;
end;

function Combined(Left, Right: Int64; Operation: TBitwise): Int64; inline;
begin
  case Operation of
    BitAnd: Result := Left and Right;
    BitOr: Result := Left or Right;
  else
    Result := Left xor Right;
  end;
end;

function CombineLarge(Left, Right: Int64; Operation: TBitwise): Int64; noinline;
var
  First, Second: TOperand;
  FirstCarry, SecondCarry, Carry: QWord;
  Count, Index: SizeInt;
  Outcome: PLarge;
begin
  Unpack(Left, First);
  Unpack(Right, Second);
  Count := First.Count;
  if (Second.Count > Count) or (Operation = BitAnd) and (Right >= 0) then
    Count := Second.Count;
  Outcome := NewLarge(Count + 1, Combined(Left, Right, Operation) < 0);
  FirstCarry := 1;
  SecondCarry := 1;
  Carry := 1;
  for Index := 0 to Count do
    LimbsOf(Outcome)[Index] := Complemented(
      TLimb(Combined(Complemented(LimbAt(First, Index), First.IsNegative, FirstCarry),
        Complemented(LimbAt(Second, Index), Second.IsNegative, SecondCarry), Operation)),
      Outcome^.IsNegative, Carry);
  Result := Finished(Outcome);
end;

function ShiftLargeLeft(Value, Count: Int64): Int64; noinline;
var
  Operand: TOperand;
  Shifted: PLarge;
  Whole, Index: SizeInt;
begin
  if Value = 0 then
    Exit(0);
  Unpack(Value, Operand);
  Shifted := NewLarge(Operand.Count + Count div LimbBits + 1, Operand.IsNegative);
  Whole := Count div LimbBits;
  for Index := 0 to Whole - 1 do
    LimbsOf(Shifted)[Index] := 0;
  LimbsOf(Shifted)[Whole + Operand.Count] :=
    ShiftLimbsUp(LimbsOf(Shifted) + Whole, Operand.Limbs, Operand.Count, Count mod LimbBits);
  Result := Finished(Shifted);
end;

{ Whether any of the lowest Count bits of the size is set. The operand has more. }
function HasLowBits(const Operand: TOperand; Count: Int64): Boolean;
begin
  Result := (SignificantCount(Operand.Limbs, Count div LimbBits) > 0) or
    (Operand.Limbs[Count div LimbBits] and (QWord(1) shl (Count mod LimbBits) - 1) <> 0);
end;

function ShiftLargeRight(Value, Count: Int64): Int64; noinline;
var
  Operand: TOperand;
  Shifted: PLarge;
  Kept: SizeInt;
  Rounding: TLimb;
begin
  Unpack(Value, Operand);
  if Count div LimbBits >= Operand.Count then
    Exit(-Ord(Value < 0));
  Kept := Operand.Count - Count div LimbBits;
  Shifted := NewLarge(Kept + 1, Operand.IsNegative);
  ShiftLimbsDown(LimbsOf(Shifted), Operand.Limbs + Operand.Count - Kept, Kept, Count mod LimbBits);
  Rounding := Ord(Operand.IsNegative and HasLowBits(Operand, Count));
  LimbsOf(Shifted)[Kept] := AddLimbs(LimbsOf(Shifted), LimbsOf(Shifted), Kept, @Rounding, 1);
  Result := Finished(Shifted);
end;

{ The size is about the result times 2^Exponent. The lowest bit is set if anything is left out. }
function LeadingBits(Value: Int64; out Exponent: Int64): QWord;
var
  Operand: TOperand;
  Whole, Bits: SizeInt;
begin
  Exponent := BitLength(Value) - 62;
  if Exponent < 0 then
    Exponent := 0;
  Unpack(Value, Operand);
  Whole := Exponent div LimbBits;
  Bits := Exponent mod LimbBits;
  Result := (LimbAt(Operand, Whole + 1) shl LimbBits or LimbAt(Operand, Whole)) shr Bits or
    LimbAt(Operand, Whole + 2) shl LimbBits shl (LimbBits - Bits);
  if (Exponent > 0) and HasLowBits(Operand, Exponent) then
    Result := Result or 1;
end;

{ The size modulo 2^61 - 1. }
function HashOfLarge(Value: Int64): Int64; noinline;
const
  Prime = QWord(1) shl SmallBits - 1;
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := BlockOf(Value)^.Count - 1 downto 0 do
  begin
    Result := (Result shl LimbBits and Prime or Result shr (SmallBits - LimbBits)) + LimbsOf(BlockOf(Value))[Index];
    if Result >= Prime then
      Dec(Result, Prime);
  end;
end;
