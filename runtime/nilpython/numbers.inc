{ An int where a float is declared: 51 bits in a quiet NaN that no arithmetic makes.
  The upper 13 bits are set, and the rest is the int plus a bias, which is never 0. }

const
  IntegerTag = QWord($FFF8) shl 48;
  IntegerBias = Int64(1) shl 50;

function IntegerAsNumber(Value: Int64): TNumber;
begin
  if (Value > -IntegerBias) and (Value < IntegerBias) then
    Result := FloatOf(IntegerTag + QWord(Value + IntegerBias))
  else
    Result := Value;
end;

function HoldsInteger(Number: TNumber): Boolean;
begin
  Result := BitsOf(Number) > IntegerTag;
end;

function NumberAsInteger(Number: TNumber): Int64;
begin
  if HoldsInteger(Number) then
    Result := Int64(BitsOf(Number) - IntegerTag) - IntegerBias
  else
    Result := Truncated(Number);
end;

function NumberAsFloat(Number: TNumber): Double;
begin
  Result := Number;
  if (Number <> Number) and HoldsInteger(Number) then
    Result := NumberAsInteger(Number);
end;

function AddNumbers(Left, Right: TNumber): TNumber;
begin
  if HoldsInteger(Left) and HoldsInteger(Right) then
    Result := IntegerAsNumber(NumberAsInteger(Left) + NumberAsInteger(Right))
  else
    Result := NumberAsFloat(Left) + NumberAsFloat(Right);
end;

function SubtractNumbers(Left, Right: TNumber): TNumber;
begin
  if HoldsInteger(Left) and HoldsInteger(Right) then
    Result := IntegerAsNumber(NumberAsInteger(Left) - NumberAsInteger(Right))
  else
    Result := NumberAsFloat(Left) - NumberAsFloat(Right);
end;

function MultiplyNumbers(Left, Right: TNumber): TNumber;
begin
  if HoldsInteger(Left) and HoldsInteger(Right) then
    Result := IntegerAsNumber(Product(NumberAsInteger(Left), NumberAsInteger(Right)))
  else
    Result := NumberAsFloat(Left) * NumberAsFloat(Right);
end;
