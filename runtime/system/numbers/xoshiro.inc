{ Random numbers from Blackman and Vigna's xoshiro128**, as from 3.3.1 on. Seeding complements
  RandSeed, so that assigning the same seed again is noticed and restarts the sequence. }

var
  Xoshiro: record
    State: array[0..3] of LongWord;
    SeenSeed: LongWord;
    Seeded: Boolean;
  end;

{ SplitMix64's output in this step of its sequence. }
function SpreadSeed(Seed, Step: QWord): QWord;
begin
  Result := Seed + Step * QWord($9E3779B97F4A7C15);
  Result := (Result xor (Result shr 30)) * QWord($BF58476D1CE4E5B9);
  Result := (Result xor (Result shr 27)) * QWord($94D049BB133111EB);
  Result := Result xor (Result shr 31);
end;

procedure SeedXoshiro; noinline;
var
  Index: SizeInt;
begin
  for Index := 0 to 3 do
    Xoshiro.State[Index] := LongWord(SpreadSeed(RandSeed, 1 + Index div 2) shr (Index mod 2 * 32));
  RandSeed := not RandSeed;
  Xoshiro.SeenSeed := RandSeed;
  Xoshiro.Seeded := True;
end;

function RandomBits: LongWord;
var
  Shifted: LongWord;
begin
  if (RandSeed <> Xoshiro.SeenSeed) or not Xoshiro.Seeded then
    SeedXoshiro;
  with Xoshiro do
  begin
    Result := LongWord(RolDWord(LongWord(State[1] * 5), 7) * 9);
    Shifted := LongWord(State[1] shl 9);
    State[2] := State[2] xor State[0];
    State[3] := State[3] xor State[1];
    State[1] := State[1] xor State[2];
    State[0] := State[0] xor State[3];
    State[2] := State[2] xor Shifted;
    State[3] := RolDWord(State[3], 11);
  end;
end;

{ The first draw makes the upper half. }
function RandomLongBits: QWord;
begin
  Result := QWord(RandomBits) shl 32;
  Result := Result or RandomBits;
end;

{ Lemire's method: the upper half of a product, drawn again in the few cases that would favour
  some results. Only a small lower half can be such a case, which spares most divisions. }
function RandomBelow(Bound: LongWord): LongWord;
var
  Product: QWord;
begin
  repeat
    Product := QWord(RandomBits) * Bound;
  until (LongWord(Product) >= Bound) or (LongWord(Product) >= LongWord(not Bound + 1) mod Bound);
  Result := Product shr 32;
end;

function LongRandomBelow(Bound: QWord): QWord;
var
  Lower: QWord;
begin
  repeat
    Lower := UMul64x64_128(RandomLongBits, Bound, Result);
  until (Lower >= Bound) or (Lower >= (not Bound + 1) mod Bound);
end;

{ A negative limit gives a result between it and zero, without either. }
function Random(Limit: LongInt): LongInt;
begin
  if Limit >= 0 then
    Result := RandomBelow(Limit)
  else if Limit = -1 then
    Result := RandomBelow(0)
  else
    Result := not LongInt(RandomBelow(not Limit));
end;

function Random(Limit: Int64): Int64;
begin
  if (Limit >= Low(LongInt)) and (Limit <= High(LongInt)) then
    Result := Random(LongInt(Limit))
  else if Limit > 0 then
    Result := LongRandomBelow(Limit)
  else
    Result := not Int64(LongRandomBelow(not Limit));
end;

{ Every Double below 1 can occur. The low 52 bits of a long draw are the fraction. Its other 12
  start a stream of bits, and each zero that leads that stream halves the result. }
function Random: Extended;
const
  FractionBits = 52;
  ExponentOfHalf = 1022;
var
  Drawn: QWord;
  Stream: LongWord;
  Width, Zeros: SizeInt;
  Value: TDoubleRec;
begin
  Drawn := RandomLongBits;
  Stream := Drawn shr FractionBits;
  Width := 64 - FractionBits;
  Zeros := 0;
  while Stream = 0 do
  begin
    Inc(Zeros, Width);
    Stream := RandomBits;
    Width := 32;
  end;
  Inc(Zeros, Width - 1 - SizeInt(BsrDWord(Stream)));
  Value.Data := Drawn and (QWord(1) shl FractionBits - 1) or QWord(ExponentOfHalf - Zeros) shl FractionBits;
  Result := Value.Value;
end;
