{ Conversions between floats and integers, and rounding to whole numbers. }

function FromMagnitude(Negative: Boolean; Value: QWord; constref Format: TFormat): QWord;
var
  Number: TNumber;
begin
  Number.Kind := Finite;
  Number.Negative := Negative;
  Number.Scale := 0;
  Number.Digits := Value;
  Result := Encode(Number, Format);
end;

function DoubleFromInt64(Value: Int64): TDoubleBits; cdecl; [public, alias: '__floatdidf'];
begin
  Result := FromMagnitude(Value < 0, Magnitude(Value), DoubleFormat);
end;

function DoubleFromQWord(Value: QWord): TDoubleBits; cdecl; [public, alias: '__floatundidf'];
begin
  Result := FromMagnitude(False, Value, DoubleFormat);
end;

function DoubleFromLongInt(Value: LongInt): TDoubleBits; cdecl; [public, alias: '__floatsidf'];
begin
  Result := FromMagnitude(Value < 0, Magnitude(Value), DoubleFormat);
end;

function DoubleFromLongWord(Value: LongWord): TDoubleBits; cdecl; [public, alias: '__floatunsidf'];
begin
  Result := FromMagnitude(False, Value, DoubleFormat);
end;

function SingleFromInt64(Value: Int64): TSingleBits; cdecl; [public, alias: '__floatdisf'];
begin
  Result := FromMagnitude(Value < 0, Magnitude(Value), SingleFormat);
end;

function SingleFromQWord(Value: QWord): TSingleBits; cdecl; [public, alias: '__floatundisf'];
begin
  Result := FromMagnitude(False, Value, SingleFormat);
end;

function SingleFromLongInt(Value: LongInt): TSingleBits; cdecl; [public, alias: '__floatsisf'];
begin
  Result := FromMagnitude(Value < 0, Magnitude(Value), SingleFormat);
end;

function SingleFromLongWord(Value: LongWord): TSingleBits; cdecl; [public, alias: '__floatunsisf'];
begin
  Result := FromMagnitude(False, Value, SingleFormat);
end;

{ A number out of range gives Low(Int64), as on x86. A 32-bit caller reads the
  low half of the result. }
function TruncateDouble(Value: TDoubleBits): QWord; cdecl;
  [public, alias: '__fixdfdi', alias: '__fixunsdfdi', alias: '__fixdfsi', alias: '__fixunsdfsi'];
var
  Number: TNumber;
begin
  Number := Decode(Value, DoubleFormat);
  if (Number.Kind = Zero) or (Number.Scale < -TopBit) then
    Result := 0
  else if Number.Scale > 1 then
    Result := DoubleSign
  else
    Result := NegatedIf(Number.Negative, Number.Digits shl 1 shr (1 - Number.Scale));
end;

function TruncateSingle(Value: TSingleBits): QWord; cdecl;
  [public, alias: '__fixsfdi', alias: '__fixunssfdi', alias: '__fixsfsi', alias: '__fixunssfsi'];
begin
  Result := TruncateDouble(Widen(Value));
end;

const
  { 2^52. From here on, every Double is a whole number. }
  LeastWithoutFraction = QWord($433) shl 52;

function WholePartOfDouble(Value: TDoubleBits): TDoubleBits; cdecl; [public, alias: 'trunc'];
begin
  if Value and not DoubleSign >= LeastWithoutFraction then
    Exit(Value);
  Result := DoubleFromInt64(TruncateDouble(Value)) or Value and DoubleSign;
end;

function WholePartOfSingle(Value: TSingleBits): TSingleBits; cdecl; [public, alias: 'truncf'];
begin
  Result := Narrow(WholePartOfDouble(Widen(Value)));
end;

function NearestToDouble(Value: TDoubleBits): TDoubleBits; cdecl; [public, alias: 'rint', alias: 'nearbyint'];
begin
  Result := Value and not DoubleSign;
  if Result < LeastWithoutFraction then
    Result := SubtractDoubles(AddDoubles(Result, LeastWithoutFraction), LeastWithoutFraction);
  Result := Result or Value and DoubleSign;
end;

function NearestToSingle(Value: TSingleBits): TSingleBits; cdecl; [public, alias: 'rintf', alias: 'nearbyintf'];
begin
  Result := Narrow(NearestToDouble(Widen(Value)));
end;

function RoundDouble(Value: TDoubleBits): QWord; cdecl; [public, alias: 'llrint'];
begin
  Result := TruncateDouble(NearestToDouble(Value));
end;

function RoundSingle(Value: TSingleBits): QWord; cdecl; [public, alias: 'llrintf'];
begin
  Result := RoundDouble(Widen(Value));
end;
