{ Moving, filling, searching and comparing raw memory. }

procedure Move(const Source; var Dest; Count: SizeInt);
begin
  if Count > 0 then
    MoveBytes(Source, Dest, Count);
end;

procedure MoveChar0(const Buf1; var Buf2; Len: SizeInt);
var
  Terminator: SizeInt;
begin
  Terminator := IndexByte(Buf1, Len, 0);
  if Terminator >= 0 then
    Len := Terminator;
  Move(Buf1, Buf2, Len);
end;

procedure FillByte(var X; Count: SizeInt; Value: Byte);
begin
  if Count > 0 then
    FillBytes(X, Count, Value);
end;

procedure FillChar(var X; Count: SizeInt; Value: Byte);
begin
  FillByte(X, Count, Value);
end;

procedure FillChar(var X; Count: SizeInt; Value: Boolean);
begin
  FillByte(X, Count, Byte(Value));
end;

procedure FillChar(var X; Count: SizeInt; Value: Char);
begin
  FillByte(X, Count, Byte(Value));
end;

procedure FillWord(var X; Count: SizeInt; Value: Word);
var
  I: SizeInt;
begin
  for I := 0 to Count - 1 do
    Unaligned(PWord(@X)[I]) := Value;
end;

procedure FillDWord(var X; Count: SizeInt; Value: DWord);
var
  I: SizeInt;
begin
  for I := 0 to Count - 1 do
    Unaligned(PDWord(@X)[I]) := Value;
end;

procedure FillQWord(var X; Count: SizeInt; Value: QWord);
var
  I: SizeInt;
begin
  for I := 0 to Count - 1 do
    Unaligned(PQWord(@X)[I]) := Value;
end;

function IndexByte(const Buf; Len: SizeInt; B: Byte): SizeInt;
var
  Found: Pointer;
begin
  Found := PlatformFindByte(@Buf, Len, B);
  if Found = nil then
    Result := -1
  else
    Result := Found - @Buf;
end;

function IndexChar(const Buf; Len: SizeInt; B: Char): SizeInt;
begin
  Result := IndexByte(Buf, Len, Byte(B));
end;

function IndexWord(const Buf; Len: SizeInt; B: Word): SizeInt;
begin
  Result := 0;
  while Result <> Len do
  begin
    if Unaligned(PWord(@Buf)[Result]) = B then
      Exit;
    Inc(Result);
  end;
  Result := -1;
end;

function IndexDWord(const Buf; Len: SizeInt; B: DWord): SizeInt;
begin
  Result := 0;
  while Result <> Len do
  begin
    if Unaligned(PDWord(@Buf)[Result]) = B then
      Exit;
    Inc(Result);
  end;
  Result := -1;
end;

function IndexQWord(const Buf; Len: SizeInt; B: QWord): SizeInt;
begin
  Result := 0;
  while Result <> Len do
  begin
    if Unaligned(PQWord(@Buf)[Result]) = B then
      Exit;
    Inc(Result);
  end;
  Result := -1;
end;

function IndexChar0(const Buf; Len: SizeInt; B: Char): SizeInt;
begin
  Result := 0;
  while (Result <> Len) and (PChar(@Buf)[Result] <> #0) do
  begin
    if PChar(@Buf)[Result] = B then
      Exit;
    Inc(Result);
  end;
  Result := -1;
end;

function CompareByte(const Buf1, Buf2; Len: SizeInt): SizeInt;
begin
  if Len <= 0 then
    Exit(0);
  Result := PlatformCompare(@Buf1, @Buf2, Len);
end;

function CompareChar(const Buf1, Buf2; Len: SizeInt): SizeInt;
begin
  Result := CompareByte(Buf1, Buf2, Len);
end;

function CompareWord(const Buf1, Buf2; Len: SizeInt): SizeInt;
var
  I: SizeInt;
  Left, Right: Word;
begin
  for I := 0 to Len - 1 do
  begin
    Left := Unaligned(PWord(@Buf1)[I]);
    Right := Unaligned(PWord(@Buf2)[I]);
    if Left <> Right then
      Exit(2 * Ord(Left > Right) - 1);
  end;
  Result := 0;
end;

function CompareDWord(const Buf1, Buf2; Len: SizeInt): SizeInt;
var
  I: SizeInt;
  Left, Right: DWord;
begin
  for I := 0 to Len - 1 do
  begin
    Left := Unaligned(PDWord(@Buf1)[I]);
    Right := Unaligned(PDWord(@Buf2)[I]);
    if Left <> Right then
      Exit(2 * Ord(Left > Right) - 1);
  end;
  Result := 0;
end;

function CompareChar0(const Buf1, Buf2; Len: SizeInt): SizeInt;
var
  I: SizeInt;
  Left, Right: Byte;
begin
  for I := 0 to Len - 1 do
  begin
    Left := PByte(@Buf1)[I];
    Right := PByte(@Buf2)[I];
    if Left <> Right then
      Exit(2 * Ord(Left > Right) - 1);
    if Left = 0 then
      Break;
  end;
  Result := 0;
end;

function Smaller(A, B: SizeInt): SizeInt; inline;
begin
  if A < B then
    Result := A
  else
    Result := B;
end;

function Align(Addr: PtrUInt; Alignment: PtrUInt): PtrUInt;
begin
  Result := Addr + (Alignment - 1);
  Result := Result - Result mod Alignment;
end;

function Align(Addr: Pointer; Alignment: PtrUInt): Pointer;
begin
  Result := Pointer(Align(PtrUInt(Addr), Alignment));
end;

function Ptr(Sel, Off: LongInt): FarPointer;
begin
  Result := FarPointer(PtrInt(Sel) * 16 + Off);
end;

function CSeg: Word;
begin
  Result := 0;
end;

function DSeg: Word;
begin
  Result := 0;
end;

function SSeg: Word;
begin
  Result := 0;
end;

{$if FPC_FULLVERSION >= 30301}
function IndexChar(const Buf; Len: SizeInt; B: WideChar): SizeInt;
begin
  Result := IndexWord(Buf, Len, Ord(B));
end;

function MemPos(Needle: PByte; NeedleSize: SizeUInt; Haystack: PByte; HaystackSize: SizeUInt): SizeInt;
var
  Starts, Skipped: SizeInt;
begin
  if (NeedleSize = 0) or (NeedleSize > HaystackSize) then
    Exit(-1);
  Starts := HaystackSize - NeedleSize + 1;
  Result := 0;
  repeat
    Skipped := IndexByte(Haystack[Result], Starts - Result, Needle^);
    if Skipped < 0 then
      Exit(-1);
    Inc(Result, Skipped);
    if CompareByte(Haystack[Result], Needle^, NeedleSize) = 0 then
      Exit;
    Inc(Result);
  until False;
end;
{$endif}
