{ An int where a float is declared: it lies in a quiet NaN that no arithmetic makes.

  The upper 13 bits are set. A real NaN has at most a serial number below them.
  Above those come the addresses of large ints, and then small ints, plus a bias. }

const
  LastNan = QWord($FFF80000FFFFFFFF);
  FirstLarge = QWord(NumberTag) shl TagShift;
  FirstSmall = QWord($FFFC) shl 48;
  IntegerBias = Int64(1) shl 49;

{ An int that is small, and still too large for a float, gets a block too. }
function LargeAsNumber(Value: Int64): Int64; noinline;
var
  Block: PLarge;
begin
  Block := BlockOf(Value);
  if IsSmall(Value) then
  begin
    Block := BlockOfWord(SizeOfInteger(Value), Value < 0);
    Adopt(Block, Unseen);
  end;
  Result := Int64(FirstLarge + PtrUInt(Block));
end;

function IntegerAsNumber(Value: Int64): TNumber;
begin
  if (Value >= -IntegerBias) and (Value < IntegerBias) then
    Result := FloatOf(FirstSmall + QWord(Value + IntegerBias))
  else
    Result := FloatOf(QWord(Apart(LargeAsNumber(Value))));
end;

function HoldsInteger(Number: TNumber): Boolean;
begin
  Result := BitsOf(Number) > LastNan;
end;

function NumberAsInteger(Number: TNumber): Int64;
begin
  if BitsOf(Number) >= FirstSmall then
    Result := Int64(BitsOf(Number) - FirstSmall) - IntegerBias
  else if HoldsInteger(Number) then
    Result := IntegerIn(BlockOf(BitsOf(Number)))
  else
    Result := Truncated(Number);
end;

function NumberAsFloat(Number: TNumber): Double;
begin
  Result := Number;
  if (Number <> Number) and HoldsInteger(Number) then
    Result := IntegerAsFloat(NumberAsInteger(Number));
end;

function IsSameFloat(Left, Right: TNumber): Boolean;
begin
  Result := BitsOf(Left) = BitsOf(Right);
end;

function CompareWithNumber(Left: Int64; Right: TNumber): Double;
begin
  if HoldsInteger(Right) then
    Result := Apart(CompareLarge(Left, NumberAsInteger(Right)))
  else
    Result := Difference(Left, Right);
end;

function CompareNumbers(Left, Right: TNumber): Double;
begin
  if HoldsInteger(Left) then
    Result := CompareWithNumber(NumberAsInteger(Left), Right)
  else if HoldsInteger(Right) then
    Result := -Difference(NumberAsInteger(Right), Left)
  else
    Result := Left - Right;
end;

function AddNumbers(Left, Right: TNumber): TNumber;
begin
  if HoldsInteger(Left) and HoldsInteger(Right) then
    Result := IntegerAsNumber(AddIntegers(NumberAsInteger(Left), NumberAsInteger(Right)))
  else
    Result := NumberAsFloat(Left) + NumberAsFloat(Right);
end;

function SubtractNumbers(Left, Right: TNumber): TNumber;
begin
  if HoldsInteger(Left) and HoldsInteger(Right) then
    Result := IntegerAsNumber(SubtractIntegers(NumberAsInteger(Left), NumberAsInteger(Right)))
  else
    Result := NumberAsFloat(Left) - NumberAsFloat(Right);
end;

function MultiplyNumbers(Left, Right: TNumber): TNumber;
begin
  if HoldsInteger(Left) and HoldsInteger(Right) then
    Result := IntegerAsNumber(MultiplyIntegers(NumberAsInteger(Left), NumberAsInteger(Right)))
  else
    Result := NumberAsFloat(Left) * NumberAsFloat(Right);
end;
