{ Numbers and fields that lie in a string of bytes. The callers check the bounds.
  Every target is little-endian. }

const
  SingleInfinity = $7F800000;
  DoubleInfinity = QWord($7FF0000000000000);
  { Of a Single, and of a Double. }
  QuietNaNs: array[Boolean] of QWord = ($7FC00000, $7FF8000000000000);

function Writable(var Raw: string): PByte; inline;
begin
  if Header(Raw)^.References <> 1 then
    UniqueString(Raw);
  Header(Raw)^.CodePage := CodePages[False];
  Result := Bytes(Raw);
end;

function Reversed(Bits: QWord; Size: SizeInt): QWord; inline;
begin
  Result := SwapEndian(Bits) shr (64 - 8 * Size);
end;

function LoadBits(Source: PByte; Size: SizeInt; IsBig: Boolean): QWord; inline;
begin
  case Size of
    1: Result := Source^;
    2: Result := Unaligned(PWord(Source)^);
    4: Result := Unaligned(PLongWord(Source)^);
  else
    Result := Unaligned(PQWord(Source)^);
  end;
  if IsBig then
    Result := Reversed(Result, Size);
end;

procedure StoreBits(Target: PByte; Size: SizeInt; IsBig: Boolean; Bits: QWord); inline;
begin
  if IsBig then
    Bits := Reversed(Bits, Size);
  case Size of
    1: Target^ := Byte(Bits);
    2: Unaligned(PWord(Target)^) := Word(Bits);
    4: Unaligned(PLongWord(Target)^) := LongWord(Bits);
  else
    Unaligned(PQWord(Target)^) := Bits;
  end;
end;

function LoadInteger(const Raw: string; Offset, Size: Int64; IsBig, IsSigned: Boolean): Int64;
var
  Spare: SizeInt;
begin
  Result := Int64(LoadBits(Bytes(Raw) + Offset, Size, IsBig));
  Spare := 64 - 8 * Size;
  if IsSigned then
    Result := IntegerOfWord(SarInt64(Result shl Spare, Spare))
  else
    Result := IntegerOfUnsigned(Result);
end;

function FitsBytes(Value, Size: Int64; IsSigned: Boolean): Boolean;
begin
  if Size < 8 then
    Result := QWord(Value + Int64(Ord(IsSigned)) shl (8 * Size - 1)) shr (8 * Size) = 0
  else if IsSigned then
    Result := FitsWord(Value)
  else
    Result := (Value >= 0) and (IsSmall(Value) or (BlockOf(Value)^.Count <= 2));
end;

procedure StoreInteger(var Raw: string; Offset, Size: Int64; IsBig: Boolean; Value: Int64);
begin
  StoreBits(Writable(Raw) + Offset, Size, IsBig, QWord(LowBits(Value)));
end;

function LoadFloat(const Raw: string; Offset, Size: Int64; IsBig: Boolean): Double;
var
  Bits: QWord;
  Narrow: LongWord;
begin
  Bits := LoadBits(Bytes(Raw) + Offset, Size, IsBig);
  Narrow := LongWord(Bits);
  if (Size = 4) and (Narrow and High(LongInt) <= SingleInfinity) then
    Result := PSingle(@Narrow)^
  else if (Size = 8) and (Bits and High(Int64) <= DoubleInfinity) then
    Result := PDouble(@Bits)^
  else
    Result := WithSignOf(NotANumber, 1 - 2 * Int64(Bits shr (8 * Size - 1)));
end;

function StoreFloat(var Raw: string; Offset, Size: Int64; IsBig: Boolean; Value: Double): Boolean;
var
  Bits, Sign: QWord;
  Narrow: Single;
begin
  Bits := PQWord(@Value)^;
  Sign := Bits shr 63 shl (8 * Size - 1);
  Result := True;
  if Bits and High(Int64) > DoubleInfinity then
    Bits := Sign or QuietNaNs[Size = 8]
  else if Size = 4 then
  begin
    Narrow := Value;
    Result := (PLongWord(@Narrow)^ and High(LongInt) <> SingleInfinity) or (Bits and High(Int64) = DoubleInfinity);
    Bits := PLongWord(@Narrow)^;
  end;
  StoreBits(Writable(Raw) + Offset, Size, IsBig, Bits);
end;

procedure StoreBytes(var Raw: string; Offset: Int64; const Part: string; Count: Int64);
begin
  if Count > 0 then
    CopyBlock(Bytes(Part), Writable(Raw) + Offset, Count);
end;

function FindFieldEnd(const Text: string; Offset, First, Second: Int64): Int64;
var
  Next, Stop: PByte;
begin
  Next := Bytes(Text) + Offset;
  Stop := Bytes(Text) + Length(Text);
  while (Next < Stop) and (Next^ <> First) and (Next^ <> Second) and not (Next^ in [10, 13]) do
    Inc(Next);
  Result := Next - Bytes(Text);
end;
