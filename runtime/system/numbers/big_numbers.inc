{ Just enough long arithmetic to convert exactly between binary and decimal reals. }

const
{$ifdef FPC_HAS_TYPE_EXTENDED}
  BigLimbs = 420;
{$else}
  BigLimbs = 60;
{$endif}
  FivesPerLimb = 13;
  PowersOfFive: array[0..FivesPerLimb] of LongWord = (1, 5, 25, 125, 625, 3125, 15625, 78125,
    390625, 1953125, 9765625, 48828125, 244140625, 1220703125);

type
  { A natural number, least significant limb first. Division and right shifts round down. }
  TBigNumber = record
    Count: SizeInt;
    { Whether a non-zero fraction has been dropped. }
    Inexact: Boolean;
    Limbs: array[0..BigLimbs - 1] of LongWord;
  end;

procedure BigTrim(var Number: TBigNumber); inline;
begin
  while (Number.Count > 0) and (Number.Limbs[Number.Count - 1] = 0) do
    Dec(Number.Count);
end;

procedure BigAssign(out Number: TBigNumber; Value: QWord);
begin
  Number.Limbs[0] := LongWord(Value);
  Number.Limbs[1] := LongWord(Value shr 32);
  Number.Count := 2;
  Number.Inexact := False;
  BigTrim(Number);
end;

function BigBitLength(const Number: TBigNumber): SizeInt;
begin
  if Number.Count = 0 then
    Exit(0);
  Result := 32 * (Number.Count - 1) + SizeInt(BsrDWord(Number.Limbs[Number.Count - 1])) + 1;
end;

function BigLowBits(const Number: TBigNumber): QWord;
begin
  Result := 0;
  if Number.Count > 0 then
    Result := Number.Limbs[0];
  if Number.Count > 1 then
    Result := Result or (QWord(Number.Limbs[1]) shl 32);
end;

procedure BigMultiplyAdd(var Number: TBigNumber; Factor, Addend: LongWord);
var
  Carry: QWord;
  Index: SizeInt;
begin
  Carry := Addend;
  for Index := 0 to Number.Count - 1 do
  begin
    Carry := Carry + QWord(Number.Limbs[Index]) * Factor;
    Number.Limbs[Index] := LongWord(Carry);
    Carry := Carry shr 32;
  end;
  if Carry <> 0 then
  begin
    Number.Limbs[Number.Count] := LongWord(Carry);
    Inc(Number.Count);
  end;
end;

{ Returns the remainder. }
function BigDivide(var Number: TBigNumber; Divisor: LongWord): LongWord; inline;
var
  Partial: QWord;
  Index: SizeInt;
begin
  Result := 0;
  for Index := Number.Count - 1 downto 0 do
  begin
    Partial := (QWord(Result) shl 32) or Number.Limbs[Index];
    Number.Limbs[Index] := LongWord(Partial div Divisor);
    Result := LongWord(Partial - QWord(Number.Limbs[Index]) * Divisor);
  end;
  BigTrim(Number);
end;

procedure BigShiftLeft(var Number: TBigNumber; Bits: SizeInt);
var
  Whole, Index: SizeInt;
begin
  BigMultiplyAdd(Number, LongWord(1) shl (Bits and 31), 0);
  Whole := Bits shr 5;
  for Index := Number.Count - 1 downto 0 do
    Number.Limbs[Index + Whole] := Number.Limbs[Index];
  for Index := 0 to Whole - 1 do
    Number.Limbs[Index] := 0;
  Inc(Number.Count, Whole);
  BigTrim(Number);
end;

procedure BigShiftRight(var Number: TBigNumber; Bits: SizeInt);
var
  Whole, Index: SizeInt;
begin
  BigMultiplyAdd(Number, LongWord(1) shl (-Bits and 31), 0);
  Whole := (Bits + 31) shr 5;
  if Whole > Number.Count then
    Whole := Number.Count;
  for Index := 0 to Whole - 1 do
    if Number.Limbs[Index] <> 0 then
      Number.Inexact := True;
  Dec(Number.Count, Whole);
  for Index := 0 to Number.Count - 1 do
    Number.Limbs[Index] := Number.Limbs[Index + Whole];
end;

{ Multiplies by 2^Twos * 10^Tens. Everything that enlarges comes first, so only the
  final result is rounded. }
procedure BigScale(var Number: TBigNumber; Twos, Tens: SizeInt);
var
  Step: SizeInt;
begin
  Inc(Twos, Tens);
  if Twos > 0 then
    BigShiftLeft(Number, Twos);
  while Tens <> 0 do
  begin
    Step := Abs(Tens);
    if Step > FivesPerLimb then
      Step := FivesPerLimb;
    if Tens > 0 then
      BigMultiplyAdd(Number, PowersOfFive[Step], 0)
    else if BigDivide(Number, PowersOfFive[Step]) <> 0 then
      Number.Inexact := True;
    if Tens > 0 then
      Dec(Tens, Step)
    else
      Inc(Tens, Step);
  end;
  if Twos < 0 then
    BigShiftRight(Number, -Twos);
end;
