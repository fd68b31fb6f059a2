{ Float arithmetic and comparison in software. A Double has more than twice a
  Single's digits, so computing a Single as a Double rounds it correctly. }

const
  ProductKinds: array[TKind, TKind] of TKind = (
    (Zero, Zero, NotANumber, NotANumber),
    (Zero, Finite, Infinite, NotANumber),
    (NotANumber, Infinite, Infinite, NotANumber),
    (NotANumber, NotANumber, NotANumber, NotANumber));
  ReciprocalKinds: array[TKind] of TKind = (Infinite, Finite, Zero, NotANumber);

function AddDoubles(Left, Right: TDoubleBits): TDoubleBits; cdecl; [public, alias: '__adddf3'];
var
  Large, Small: TNumber;
begin
  if Left shl 1 < Right shl 1 then
    Exit(AddDoubles(Right, Left));
  Large := Decode(Left, DoubleFormat);
  Small := Decode(Right, DoubleFormat);
  if Left xor Right = DoubleSign then
  begin
    Large.Negative := False;
    Large.Kind := ProductKinds[Large.Kind, Zero];
  end
  else if (Large.Kind = Finite) and (Small.Kind = Finite) then
    Inc(Large.Digits, NegatedIf(Large.Negative <> Small.Negative,
      ShiftRightSticky(Small.Digits, Large.Scale - Small.Scale)));
  Result := Encode(Large, DoubleFormat);
end;

function SubtractDoubles(Left, Right: TDoubleBits): TDoubleBits; cdecl; [public, alias: '__subdf3'];
begin
  Result := AddDoubles(Left, Right xor DoubleSign);
end;

{ The upper half of the 128-bit product, with a sticky bit. }
function MultiplyHigh(Left, Right: QWord): QWord;
var
  Lowest, Middle: QWord;
begin
  Lowest := MultiplyWords(Lo(Left), Lo(Right));
  Middle := MultiplyWords(Lo(Left), Hi(Right)) + MultiplyWords(Hi(Left), Lo(Right)) + Hi(Lowest);
  Result := (MultiplyWords(Hi(Left), Hi(Right)) + Hi(Middle)) or QWord(Ord(Lo(Middle) or Lo(Lowest) <> 0));
end;

function MultiplyDoubles(Left, Right: TDoubleBits): TDoubleBits; cdecl; [public, alias: '__muldf3'];
var
  Product, Factor: TNumber;
begin
  Product := Decode(Left, DoubleFormat);
  Factor := Decode(Right, DoubleFormat);
  Product.Kind := ProductKinds[Product.Kind, Factor.Kind];
  Product.Negative := Product.Negative <> Factor.Negative;
  Inc(Product.Scale, Factor.Scale + 64);
  Product.Digits := MultiplyHigh(Product.Digits, Factor.Digits);
  Result := Encode(Product, DoubleFormat);
end;

const
  { Enough for a Double's digits, the bit that decides rounding, and a sticky one. }
  ComputedBits = 57;

function DivideDoubles(Left, Right: TDoubleBits): TDoubleBits; cdecl; [public, alias: '__divdf3'];
var
  Ratio, Divisor: TNumber;
  Rest: QWord;
  Step: LongInt;
begin
  Ratio := Decode(Left, DoubleFormat);
  Divisor := Decode(Right, DoubleFormat);
  Ratio.Kind := ProductKinds[Ratio.Kind, ReciprocalKinds[Divisor.Kind]];
  Ratio.Negative := Ratio.Negative <> Divisor.Negative;
  Dec(Ratio.Scale, Divisor.Scale + ComputedBits - 1);
  Rest := Ratio.Digits;
  Ratio.Digits := 0;
  for Step := 1 to ComputedBits do
  begin
    Ratio.Digits := Ratio.Digits shl 1;
    if Rest >= Divisor.Digits then
    begin
      Dec(Rest, Divisor.Digits);
      Inc(Ratio.Digits);
    end;
    Rest := Rest shl 1;
  end;
  Ratio.Digits := Ratio.Digits or QWord(Ord(Rest <> 0));
  Result := Encode(Ratio, DoubleFormat);
end;

{ The root of Square * 2^50, one bit for each pair of bits, with a sticky bit. }
function ScaledRoot(Square: QWord): QWord;
var
  Rest: QWord;
  Step: LongInt;
begin
  Result := 0;
  Rest := 0;
  for Step := 1 to ComputedBits do
  begin
    Rest := Rest shl 2 or Square shr 62;
    Square := Square shl 2;
    Result := Result shl 1;
    if Rest > Result shl 1 then
    begin
      Dec(Rest, Result shl 1 + 1);
      Inc(Result);
    end;
  end;
  Result := Result or QWord(Ord(Rest <> 0));
end;

function DoubleRoot(Value: TDoubleBits): TDoubleBits; cdecl; [public, alias: 'sqrt'];
var
  Root: TNumber;
begin
  Root := Decode(Value, DoubleFormat);
  if Root.Negative and (Root.Kind <> Zero) then
    Root.Kind := NotANumber;
  Root.Digits := ScaledRoot(Root.Digits shl (Root.Scale and 1));
  Root.Scale := SarLongInt(Root.Scale) - (ComputedBits - 32);
  Result := Encode(Root, DoubleFormat);
end;

function AddSingles(Left, Right: TSingleBits): TSingleBits; cdecl; [public, alias: '__addsf3'];
begin
  Result := Narrow(AddDoubles(Widen(Left), Widen(Right)));
end;

function SubtractSingles(Left, Right: TSingleBits): TSingleBits; cdecl; [public, alias: '__subsf3'];
begin
  Result := Narrow(SubtractDoubles(Widen(Left), Widen(Right)));
end;

function MultiplySingles(Left, Right: TSingleBits): TSingleBits; cdecl; [public, alias: '__mulsf3'];
begin
  Result := Narrow(MultiplyDoubles(Widen(Left), Widen(Right)));
end;

function DivideSingles(Left, Right: TSingleBits): TSingleBits; cdecl; [public, alias: '__divsf3'];
begin
  Result := Narrow(DivideDoubles(Widen(Left), Widen(Right)));
end;

function SingleRoot(Value: TSingleBits): TSingleBits; cdecl; [public, alias: 'sqrtf'];
begin
  Result := Narrow(DoubleRoot(Widen(Value)));
end;

{ ---- Comparison ----

  The caller tests the result against zero. With a NaN, it is one that fails the test. }

function DoublesUnordered(Left, Right: TDoubleBits): LongInt; cdecl; [public, alias: '__unorddf2'];
const
  Infinity = QWord($7FF) shl 53;
begin
  Result := Ord((Left shl 1 > Infinity) or (Right shl 1 > Infinity));
end;

function Rank(Value: TDoubleBits): Int64; inline;
begin
  Result := NegatedIf(Value >= DoubleSign, Value and not DoubleSign);
end;

function CompareDoubles(Left, Right: TDoubleBits): LongInt; cdecl;
  [public, alias: '__ledf2', alias: '__ltdf2', alias: '__eqdf2', alias: '__nedf2'];
begin
  if DoublesUnordered(Left, Right) <> 0 then
    Exit(1);
  Result := LongInt(Ord(Rank(Left) > Rank(Right))) - Ord(Rank(Left) < Rank(Right));
end;

function CompareDoublesForGreater(Left, Right: TDoubleBits): LongInt; cdecl;
  [public, alias: '__gedf2', alias: '__gtdf2'];
begin
  Result := -CompareDoubles(Right, Left);
end;

function SinglesUnordered(Left, Right: TSingleBits): LongInt; cdecl; [public, alias: '__unordsf2'];
begin
  Result := DoublesUnordered(Widen(Left), Widen(Right));
end;

function CompareSingles(Left, Right: TSingleBits): LongInt; cdecl;
  [public, alias: '__lesf2', alias: '__ltsf2', alias: '__eqsf2', alias: '__nesf2'];
begin
  Result := CompareDoubles(Widen(Left), Widen(Right));
end;

function CompareSinglesForGreater(Left, Right: TSingleBits): LongInt; cdecl;
  [public, alias: '__gesf2', alias: '__gtsf2'];
begin
  Result := -CompareSingles(Right, Left);
end;
