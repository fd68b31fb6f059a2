{ Numbers and tuples hash to CPython's values, on which the order of a set
  depends. A number's hash is its value modulo a prime. A tuple's is xxHash's
  mixing of its parts. CPython's hash of a string changes from run to run. }

const
  HashBits = 61;
  HashPrime = Int64(1) shl HashBits - 1;
  XxPrime1 = QWord(11400714785074694791);
  XxPrime2 = QWord(14029467366897019727);
  XxPrime5 = QWord(2870177450012600261);

function SignedHash(Size: Int64; IsNegative: Boolean): Int64; inline;
begin
  Result := Size;
  if IsNegative then
    Result := -Size - Ord(Size = 1);
end;

function HashInteger(Value: Int64): Int64;
begin
  if IsBelow(Value, HashPrime) then
    Result := Value
  else if Rarely(not IsSmall(Value)) then
    Result := SignedHash(Apart(HashOfLarge(Value)), Value < 0)
  else
    Result := SignedHash(SizeOfInteger(Value) mod QWord(HashPrime), Value < 0);
end;

function HashFromMethod(Value: Int64): Int64;
begin
  if IsSmall(Value) or FitsWord(Value) then
    Result := LowBits(Value) - Ord(Value = -1)
  else
    Result := HashInteger(Value);
end;

{$ifndef CPU64}
threadvar
  KeptHash: Int64;
{$endif}

function KeepHash(Hash: Int64): Int64;
begin
{$ifndef CPU64}
  KeptHash := Hash;
{$endif}
  Result := Hash;
end;

function WholeHash(Returned: Int64): Int64;
begin
  Result := Returned;
{$ifndef CPU64}
  if LongInt(KeptHash) = LongInt(Returned) then
    Result := KeptHash;
  KeptHash := 0;
{$endif}
end;

function HashFloat(Value: TNumber): Int64;
const
  HashOfInfinity = 314159;
var
  Mantissa: QWord;
  Exponent: SizeInt;
begin
  if HoldsInteger(Value) then
    Exit(HashInteger(NumberAsInteger(Value)));
  if IsNan(Value) then
    Exit(BitsOf(Value) and HashPrime);
  if not IsFinite(Value) then
    Exit(SignedHash(HashOfInfinity, Value < 0));
  Decompose(BitsOf(Value), Mantissa, Exponent);
  { Modulo this prime, a power of two rotates. }
  Exponent := Modulo(Exponent, HashBits);
  Mantissa := Mantissa shl Exponent and HashPrime or Mantissa shr (HashBits - Exponent);
  Result := SignedHash(Mantissa, Value < 0);
end;

function Stirred(State, Block: QWord): QWord; inline;
begin
  Result := (State xor Block) * XxPrime1;
  Result := Result xor Result shr 29;
end;

const
  LongestShortText = 15;

function IsShortText(const Text: string): Boolean;
begin
  Result := Length(Text) <= LongestShortText;
end;

{ Up to eight bytes from the start, read in pieces that may overlap. }
function HeadOfText(const Text: string): Int64;
var
  Source: PByte;
  Count: SizeInt;
begin
  Source := Bytes(Text);
  Count := Length(Text);
  if Count >= 8 then
    Result := Unaligned(PInt64(Source)^)
  else if Count >= 4 then
    Result := Int64(Unaligned(PLongWord(Source)^)) shl 32 or Unaligned(PLongWord(Source + Count - 4)^)
  else if Count > 0 then
    Result := Source[0] shl 16 or Source[Count shr 1] shl 8 or Source[Count - 1]
  else
    Result := 0;
end;

{ The length, and above it the last seven bytes if the head lacks some. }
function TailOfText(const Text: string): Int64;
begin
  Result := Length(Text);
  if not IsShortText(Text) then
    Result := -1
  else if Result >= 8 then
    Result := Result or Unaligned(PInt64(Bytes(Text) + Result - 8)^) and not $FF;
end;

function HashText(const Text: string): Int64;
var
  Source: PByte;
  Count: SizeInt;
  State: QWord;
begin
  Source := Bytes(Text);
  Count := Length(Text);
  State := QWord(Count) * XxPrime2;
  if Count > 8 then
  begin
    repeat
      State := Stirred(State, Unaligned(PQWord(Source)^));
      Inc(Source, 8);
      Dec(Count, 8);
    until Count <= 8;
    State := Stirred(State, Unaligned(PQWord(Source + Count - 8)^));
  end
  else
    State := Stirred(State, HeadOfText(Text));
  Result := Int64(State);
end;

function HashAddress(Address: Int64): Int64;
begin
  Result := Address shr 4;
end;

function StartHash: Int64;
begin
  Result := Int64(XxPrime5);
end;

function AddToHash(State, Hash: Int64): Int64;
begin
  Result := Int64(RolQWord(QWord(State) + QWord(Hash) * XxPrime2, 31) * XxPrime1);
end;

function FinishHash(State, Count: Int64): Int64;
const
  LengthMask = 3527539;
begin
  Result := State + (Count xor Int64(XxPrime5 xor LengthMask));
end;
