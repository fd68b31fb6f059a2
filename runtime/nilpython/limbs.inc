{ Natural numbers as runs of 32-bit limbs, the least significant first. Nothing here knows of signs,
  and a target has room for its result. }

type
  TLimb = LongWord;
  PLimb = ^TLimb;

const
  LimbBits = 32;
  { Below so many limbs, multiplying as on paper is faster than Karatsuba's method. }
  LongestPlainFactor = 40;

function AllocateLimbs(Count: SizeInt): PLimb;
begin
  Result := AllocateAside(Count * SizeOf(TLimb));
  if Result = nil then
    Throw(MemoryError, '');
end;

{ Without the zeros at the top. }
function SignificantCount(Limbs: PLimb; Count: SizeInt): SizeInt; inline;
begin
  Result := Count;
  while (Result > 0) and (Limbs[Result - 1] = 0) do
    Dec(Result);
end;

{ Neither has zeros at the top. }
function CompareLimbs(Left: PLimb; LeftCount: SizeInt; Right: PLimb; RightCount: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  if LeftCount <> RightCount then
    Exit(LeftCount - RightCount);
  for Index := LeftCount - 1 downto 0 do
    if Left[Index] <> Right[Index] then
      Exit(2 * Ord(Left[Index] > Right[Index]) - 1);
  Result := 0;
end;

{ Gives the carry. Target may be Long. }
function AddLimbs(Target, Long: PLimb; LongCount: SizeInt; Short: PLimb; ShortCount: SizeInt): TLimb;
var
  Index: SizeInt;
  Carry: QWord;
begin
  Carry := 0;
  for Index := 0 to ShortCount - 1 do
  begin
    Carry := Carry + Long[Index] + Short[Index];
    Target[Index] := TLimb(Carry);
    Carry := Carry shr LimbBits;
  end;
  for Index := ShortCount to LongCount - 1 do
  begin
    Carry := Carry + Long[Index];
    Target[Index] := TLimb(Carry);
    Carry := Carry shr LimbBits;
  end;
  Result := Carry;
end;

{ Long is no less than Short. Target may be Long. }
procedure SubtractLimbs(Target, Long: PLimb; LongCount: SizeInt; Short: PLimb; ShortCount: SizeInt);
var
  Index: SizeInt;
  Borrow: Int64;
begin
  Borrow := 0;
  for Index := 0 to ShortCount - 1 do
  begin
    Borrow := Borrow + Long[Index] - Short[Index];
    Target[Index] := TLimb(Borrow);
    Borrow := SarInt64(Borrow, LimbBits);
  end;
  for Index := ShortCount to LongCount - 1 do
  begin
    Borrow := Borrow + Long[Index];
    Target[Index] := TLimb(Borrow);
    Borrow := SarInt64(Borrow, LimbBits);
  end;
end;

{ In place. Gives the limb that comes out at the top. }
function ScaleLimbs(Limbs: PLimb; Count: SizeInt; Factor, Addend: TLimb): TLimb;
var
  Index: SizeInt;
  Carry: QWord;
begin
  Carry := Addend;
  for Index := 0 to Count - 1 do
  begin
    Carry := Carry + QWord(Limbs[Index]) * Factor;
    Limbs[Index] := TLimb(Carry);
    Carry := Carry shr LimbBits;
  end;
  Result := Carry;
end;

procedure MultiplyPlainly(Target, Long: PLimb; LongCount: SizeInt; Short: PLimb; ShortCount: SizeInt);
var
  Row, Index: SizeInt;
  Carry, Factor: QWord;
begin
  for Index := 0 to LongCount - 1 do
    Target[Index] := 0;
  for Row := 0 to ShortCount - 1 do
  begin
    Carry := 0;
    Factor := Short[Row];
    for Index := 0 to LongCount - 1 do
    begin
      Carry := Long[Index] * Factor + Target[Row + Index] + Carry;
      Target[Row + Index] := TLimb(Carry);
      Carry := Carry shr LimbBits;
    end;
    Target[Row + LongCount] := Carry;
  end;
end;

procedure MultiplyLimbs(Target, Long: PLimb; LongCount: SizeInt; Short: PLimb; ShortCount: SizeInt); forward;

{ Each half of Long by the whole of Short. }
procedure MultiplyUnevenly(Target, Long: PLimb; LongCount: SizeInt; Short: PLimb; ShortCount, Half: SizeInt);
var
  Upper: PLimb;
  UpperCount: SizeInt;
begin
  UpperCount := LongCount - Half + ShortCount;
  Upper := AllocateLimbs(UpperCount);
  MultiplyLimbs(Upper, Long + Half, LongCount - Half, Short, ShortCount);
  MultiplyLimbs(Target, Long, Half, Short, ShortCount);
  AddLimbs(Target + Half, Upper, UpperCount, Target + Half, ShortCount);
  FreeAside(Upper);
end;

{ Karatsuba: the product of the halves' sums, less the two outer products, is the middle term. }
procedure MultiplyByHalves(Target, Long: PLimb; LongCount: SizeInt; Short: PLimb; ShortCount, Half: SizeInt);
var
  LongSum, ShortSum, Middle: PLimb;
  Count: SizeInt;
begin
  Count := LongCount + ShortCount;
  MultiplyLimbs(Target, Long, Half, Short, Half);
  MultiplyLimbs(Target + 2 * Half, Long + Half, LongCount - Half, Short + Half, ShortCount - Half);
  LongSum := AllocateLimbs(4 * (Half + 1));
  ShortSum := LongSum + Half + 1;
  Middle := ShortSum + Half + 1;
  LongSum[Half] := AddLimbs(LongSum, Long, Half, Long + Half, LongCount - Half);
  ShortSum[Half] := AddLimbs(ShortSum, Short, Half, Short + Half, ShortCount - Half);
  MultiplyLimbs(Middle, LongSum, Half + 1, ShortSum, Half + 1);
  SubtractLimbs(Middle, Middle, 2 * Half + 2, Target, 2 * Half);
  SubtractLimbs(Middle, Middle, 2 * Half + 2, Target + 2 * Half, Count - 2 * Half);
  AddLimbs(Target + Half, Target + Half, Count - Half, Middle, SignificantCount(Middle, 2 * Half + 2));
  FreeAside(LongSum);
end;

{ The product has as many limbs as both factors. }
procedure MultiplyLimbs(Target, Long: PLimb; LongCount: SizeInt; Short: PLimb; ShortCount: SizeInt);
var
  Half: SizeInt;
begin
  Half := (LongCount + 1) div 2;
  if LongCount < ShortCount then
    MultiplyLimbs(Target, Short, ShortCount, Long, LongCount)
  else if ShortCount <= LongestPlainFactor then
    MultiplyPlainly(Target, Long, LongCount, Short, ShortCount)
  else if ShortCount <= Half then
    MultiplyUnevenly(Target, Long, LongCount, Short, ShortCount, Half)
  else
    MultiplyByHalves(Target, Long, LongCount, Short, ShortCount, Half);
end;

{ By less than a limb. Gives the bits that come out at the top. }
function ShiftLimbsUp(Target, Source: PLimb; Count, Bits: SizeInt): TLimb;
var
  Index: SizeInt;
  Carry: QWord;
begin
  Carry := 0;
  for Index := 0 to Count - 1 do
  begin
    Carry := Carry or QWord(Source[Index]) shl Bits;
    Target[Index] := TLimb(Carry);
    Carry := Carry shr LimbBits;
  end;
  Result := Carry;
end;

{ By less than a limb. }
procedure ShiftLimbsDown(Target, Source: PLimb; Count, Bits: SizeInt);
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 2 do
    Target[Index] := TLimb((QWord(Source[Index + 1]) shl LimbBits or Source[Index]) shr Bits);
  if Count > 0 then
    Target[Count - 1] := Source[Count - 1] shr Bits;
end;

{ Gives the remainder. Target may be Source. }
function DivideByLimb(Target, Source: PLimb; Count: SizeInt; Divisor: TLimb): TLimb; inline;
var
  Index: SizeInt;
  Rest: QWord;
begin
  Rest := 0;
  for Index := Count - 1 downto 0 do
  begin
    Rest := Rest shl LimbBits or Source[Index];
    Target[Index] := TLimb(Rest div Divisor);
    Rest := Rest - QWord(Target[Index]) * Divisor;
  end;
  Result := Rest;
end;

{ One limb of a quotient, which is taken out of the Count + 1 limbs of Rest. The divisor has at
  least two limbs and its top bit set, so the top limbs tell the quotient to within one (Knuth). }
function TakeQuotientLimb(Rest, Divisor: PLimb; Count: SizeInt): TLimb; inline;
var
  Top, Guess, Left, Carry: QWord;
  Borrow: Int64;
  Index: SizeInt;
begin
  Top := QWord(Rest[Count]) shl LimbBits or Rest[Count - 1];
  Guess := Top div Divisor[Count - 1];
  Left := Top - Guess * Divisor[Count - 1];
  while (Left <= High(TLimb)) and
    ((Guess > High(TLimb)) or (Guess * Divisor[Count - 2] > Left shl LimbBits or Rest[Count - 2])) do
  begin
    Dec(Guess);
    Inc(Left, Divisor[Count - 1]);
  end;
  Carry := 0;
  Borrow := 0;
  for Index := 0 to Count - 1 do
  begin
    Carry := Guess * Divisor[Index] + Carry;
    Borrow := Borrow + Rest[Index] - TLimb(Carry);
    Rest[Index] := TLimb(Borrow);
    Carry := Carry shr LimbBits;
    Borrow := SarInt64(Borrow, LimbBits);
  end;
  if Borrow + Rest[Count] - Int64(Carry) < 0 then
  begin
    AddLimbs(Rest, Rest, Count, Divisor, Count);
    Dec(Guess);
  end;
  Result := Guess;
end;

{ The quotient has Count - DivisorCount + 1 limbs. The remainder is in the first DivisorCount limbs
  of Rest, which needs room for Count + DivisorCount + 1. }
procedure DivideLimbs(Quotient, Rest, Dividend: PLimb; Count: SizeInt; Divisor: PLimb; DivisorCount: SizeInt);
var
  Scaled: PLimb;
  Bits, Index: SizeInt;
begin
  if DivisorCount = 1 then
  begin
    Rest^ := DivideByLimb(Quotient, Dividend, Count, Divisor^);
    Exit;
  end;
  Bits := LimbBits - 1 - BsrDWord(Divisor[DivisorCount - 1]);
  Scaled := Rest + Count + 1;
  ShiftLimbsUp(Scaled, Divisor, DivisorCount, Bits);
  Rest[Count] := ShiftLimbsUp(Rest, Dividend, Count, Bits);
  for Index := Count - DivisorCount downto 0 do
    Quotient[Index] := TakeQuotientLimb(Rest + Index, Scaled, DivisorCount);
  ShiftLimbsDown(Rest, Rest, DivisorCount, Bits);
end;
