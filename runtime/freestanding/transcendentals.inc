{ Exp, Ln, Sin, Cos and ArcTan. Each reduces its argument and sums a Taylor series,
  which takes no tables. The error is a few units in the last place. }

const
  { The leading parts end in zeros, so that their multiples are exact. }
  Ln2Head: Double = 6.93147180369123816490E-1;
  Ln2Tail: Double = 1.90821492927058770002E-10;
  HalfPiParts: array[0..2] of Double = (
    1.57079632673412561417, 6.07710050630396597660E-11, 2.02226624879595063154E-21);
  HalfPi: Double = Pi / 2;

function NumberOf(Value: Double): TNumber;
begin
  Result := Decode(PQWord(@Value)^, DoubleFormat);
end;

function DoubleOf(constref Number: TNumber): Double;
begin
  PQWord(@Result)^ := Encode(Number, DoubleFormat);
end;

function Special(Kind: TKind; Negative: Boolean): Double;
var
  Number: TNumber;
begin
  Number.Kind := Kind;
  Number.Negative := Negative;
  Result := DoubleOf(Number);
end;

function Exponential(Power: Double): Double; cdecl; [public, alias: 'exp'];
var
  Doublings, Term: LongInt;
  Scaled: TNumber;
begin
  if Power < -750 then
    Exit(0);
  if not (Power < 710) then
    Exit(Power * Special(Infinite, False));
  Doublings := Round(Power / Ln2Head);
  Power := Power - Doublings * Ln2Head - Doublings * Ln2Tail;
  Result := 1;
  for Term := 14 downto 1 do
    Result := 1 + Result * Power / Term;
  Scaled := NumberOf(Result);
  Inc(Scaled.Scale, Doublings);
  Result := DoubleOf(Scaled);
end;

{ X + X * Step / 3 + X * Step^2 / 5 + ..., for a Step below 0.08 in size. }
function OddSeries(X, Step: Double): Double;
var
  Term: LongInt;
begin
  Result := 0;
  for Term := 14 downto 1 do
    Result := (Result + Double(1.0) / (2 * Term + 1)) * Step;
  Result := X + X * Result;
end;

function Logarithm(Value: Double): Double; cdecl; [public, alias: 'log'];
const
  RootOfTwo = QWord($5A82799A) shl 32;
var
  Number: TNumber;
  Doublings: LongInt;
begin
  Number := NumberOf(Value);
  if Number.Kind = Zero then
    Exit(Special(Infinite, True));
  if Number.Negative then
    Exit(Special(NotANumber, False));
  if Number.Kind <> Finite then
    Exit(Value);
  Doublings := Number.Scale + TopBit + Ord(Number.Digits > RootOfTwo);
  Dec(Number.Scale, Doublings);
  Value := DoubleOf(Number);
  Value := (Value - 1) / (Value + 1);
  Result := Doublings * Ln2Head + (2 * OddSeries(Value, Sqr(Value)) + Doublings * Ln2Tail);
end;

function ArcTangent(Value: Double): Double; cdecl; [public, alias: 'atan'];
const
  RootOfThree: Double = 1.73205080756887729353;
begin
  if Value < 0 then
    Result := -ArcTangent(-Value)
  else if Value > 1 then
    Result := HalfPi - ArcTangent(1 / Value)
  else if Value > 2 - RootOfThree then
  begin
    Value := (Value * RootOfThree - 1) / (Value + RootOfThree);
    Result := HalfPi / 3 + OddSeries(Value, -Sqr(Value));
  end
  else
    Result := OddSeries(Value, -Sqr(Value));
end;

{ The sine of Angle and so many quarter turns. Past a million, an angle loses digits. }
function TurnedSine(Angle: Double; Quarters: LongInt): Double;
var
  Turns: Int64;
  Part: Double;
  Term: LongInt;
begin
  if not (Abs(Angle) < High(Int64)) then
    Exit(Special(NotANumber, False));
  Turns := Round(Angle / HalfPi);
  for Part in HalfPiParts do
    Angle := Angle - Turns * Part;
  Inc(Quarters, Turns and 3);
  Result := 1;
  Term := 19 - Quarters and 1;
  while Term > 1 do
  begin
    Result := 1 - Result * Sqr(Angle) / (Term * (Term - 1));
    Dec(Term, 2);
  end;
  if not Odd(Quarters) then
    Result := Result * Angle;
  if Quarters and 2 <> 0 then
    Result := -Result;
end;

function Sine(Angle: Double): Double; cdecl; [public, alias: 'sin'];
begin
  Result := TurnedSine(Angle, 0);
end;

function Cosine(Angle: Double): Double; cdecl; [public, alias: 'cos'];
begin
  Result := TurnedSine(Angle, 1);
end;
