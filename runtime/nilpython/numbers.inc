{ An int where a float is declared: it lies in a quiet NaN that no arithmetic makes.

  The upper 13 bits are set. A real NaN has at most a serial number below them.
  Above those come the addresses of large ints, and then small ints, plus a bias. }

const
  LastNan = QWord($FFF80000FFFFFFFF);
  FirstLarge = QWord($FFFA) shl 48;
  FirstSmall = QWord($FFFC) shl 48;
  IntegerBias = Int64(1) shl 49;

{ A float is copied freely, so a large int is kept once, until the program ends.
  Each table is twice the size of the last, is filled by half, and never moves. }
const
  FirstTableBits = 6;
  LastTableBits = 22;

var
  LargeIntegers: array[FirstTableBits..LastTableBits] of record
    Slots: PInt64;
    Count: SizeInt;
  end;
  AreLargeIntegersBusy: LongInt;

{ The slot that holds the int, or else the empty one for it. }
function SlotFor(Value: Int64; Slots: PInt64; Bits: SizeInt): PInt64;
const
  GoldenRatio = QWord($9E3779B97F4A7C15);
var
  Index: SizeInt;
begin
  Index := QWord(Value) * GoldenRatio shr (64 - Bits);
  while (Slots[Index] <> 0) and (Slots[Index] <> Value) do
    Index := (Index + 1) and (1 shl Bits - 1);
  Result := Slots + Index;
end;

function KeptInteger(Value: Int64): PInt64;
var
  Bits: SizeInt;
begin
  for Bits := FirstTableBits to LastTableBits do
    with LargeIntegers[Bits] do
    begin
      if Slots = nil then
        Slots := AllocMem(SizeOf(Int64) shl Bits);
      Result := SlotFor(Value, Slots, Bits);
      if (Result^ = 0) and (Count < 1 shl (Bits - 1)) then
      begin
        Result^ := Value;
        Inc(Count);
      end;
      if Result^ = Value then
        Exit;
    end;
  Throw(OverflowError, 'too many large ints are stored as floats: annotate them as int');
end;

{$ifdef EMBEDDED}
function HoldInterrupts: LongWord; external name 'WAGER_HOLD_INTERRUPTS';
procedure ReleaseInterrupts(Former: LongWord); external name 'WAGER_RELEASE_INTERRUPTS';

{ An interrupt's handler would wait for a lock for ever. }
function LargeAsNumber(Value: Int64): TNumber; noinline;
var
  Former: LongWord;
begin
  Former := HoldInterrupts;
  try
    Result := FloatOf(FirstLarge + PtrUInt(KeptInteger(Value)));
  finally
    ReleaseInterrupts(Former);
  end;
end;
{$else}
function LargeAsNumber(Value: Int64): TNumber; noinline;
begin
  repeat
  until InterlockedExchange(AreLargeIntegersBusy, 1) = 0;
  try
    Result := FloatOf(FirstLarge + PtrUInt(KeptInteger(Value)));
  finally
    InterlockedExchange(AreLargeIntegersBusy, 0);
  end;
end;
{$endif}

procedure FreeLargeIntegers;
var
  Bits: SizeInt;
begin
  for Bits := FirstTableBits to LastTableBits do
    FreeMem(LargeIntegers[Bits].Slots);
end;

function IntegerAsNumber(Value: Int64): TNumber;
begin
  if (Value >= -IntegerBias) and (Value < IntegerBias) then
    Result := FloatOf(FirstSmall + QWord(Value + IntegerBias))
  else
    Result := LargeAsNumber(Value);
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
    Result := PInt64(PtrUInt(BitsOf(Number) - FirstLarge))^
  else
    Result := Truncated(Number);
end;

function NumberAsFloat(Number: TNumber): Double;
begin
  Result := Number;
  if (Number <> Number) and HoldsInteger(Number) then
    Result := NumberAsInteger(Number);
end;

function IsSameFloat(Left, Right: TNumber): Boolean;
begin
  Result := BitsOf(Left) = BitsOf(Right);
end;

function CompareWithNumber(Left: Int64; Right: TNumber): Double;
begin
  if HoldsInteger(Right) then
    Result := Ord(Left > NumberAsInteger(Right)) - Ord(Left < NumberAsInteger(Right))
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
    Result := IntegerAsNumber(Total(NumberAsInteger(Left), NumberAsInteger(Right)))
  else
    Result := NumberAsFloat(Left) + NumberAsFloat(Right);
end;

function SubtractNumbers(Left, Right: TNumber): TNumber;
begin
  if HoldsInteger(Left) and HoldsInteger(Right) then
    Result := IntegerAsNumber(Excess(NumberAsInteger(Left), NumberAsInteger(Right)))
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
