{ Random numbers from the Mersenne Twister MT19937. Seeding complements RandSeed, so that
  assigning the same seed again is noticed and restarts the sequence. }

const
  TwisterWords = 624;
  TwisterShift = 397;

var
  Twister: record
    State: array[0..TwisterWords - 1] of LongWord;
    Next: SizeInt;
    SeenSeed: LongWord;
    Seeded: Boolean;
  end;

procedure SeedTwister;
var
  Index: SizeInt;
  Value: LongWord;
begin
  Value := RandSeed;
  for Index := 0 to TwisterWords - 1 do
  begin
    Twister.State[Index] := Value;
    Value := LongWord(1812433253 * QWord(Value xor (Value shr 30)) + QWord(Index + 1));
  end;
  RandSeed := not RandSeed;
  Twister.SeenSeed := RandSeed;
  Twister.Seeded := True;
  Twister.Next := TwisterWords;
end;

procedure TwistWord(Index, Following, Distant: SizeInt); inline;
var
  Joined: LongWord;
begin
  Joined := (Twister.State[Index] and $80000000) or (Twister.State[Following] and $7FFFFFFF);
  Twister.State[Index] := Twister.State[Distant] xor (Joined shr 1) xor
    LongWord((Joined and 1) * LongWord($9908B0DF));
end;

procedure RefillTwister;
var
  Index: SizeInt;
begin
  for Index := 0 to TwisterWords - TwisterShift - 1 do
    TwistWord(Index, Index + 1, Index + TwisterShift);
  for Index := TwisterWords - TwisterShift to TwisterWords - 2 do
    TwistWord(Index, Index + 1, Index + TwisterShift - TwisterWords);
  TwistWord(TwisterWords - 1, 0, TwisterShift - 1);
end;

function RandomBits: LongWord;
var
  Index: SizeInt;
begin
  if (RandSeed <> Twister.SeenSeed) or not Twister.Seeded then
    SeedTwister;
  { Read once, so that racing threads cannot run off the state. }
  Index := Twister.Next;
  if Index >= TwisterWords then
  begin
    RefillTwister;
    Index := 0;
  end;
  Twister.Next := Index + 1;
  Result := Twister.State[Index];
  Result := Result xor (Result shr 11);
  Result := Result xor (LongWord(Result shl 7) and LongWord($9D2C5680));
  Result := Result xor (LongWord(Result shl 15) and LongWord($EFC60000));
  Result := Result xor (Result shr 18);
end;

function Random(Limit: LongInt): LongInt;
begin
  if Limit < 0 then
    Inc(Limit);
  Result := LongInt((Int64(RandomBits) * Limit) shr 32);
end;

function Random(Limit: Int64): Int64;
begin
  Result := RandomBits;
  Result := Result or (Int64(RandomBits and $7FFFFFFF) shl 32);
  if Limit = 0 then
    Result := 0
  else
    Result := Result mod Limit;
end;

function Random: Extended;
const
  TwoToMinus32 = 1 / 4294967296.0;
begin
  Result := RandomBits;
  Result := Result * TwoToMinus32;
end;
