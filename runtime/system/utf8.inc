{ UTF-8, UTF-16 and UTF-32, converted without the manager. Ill-formed UTF-8
  reads as '?', and half a surrogate pair is left out of UTF-8. }

const
  FirstHighSurrogate = $D800;
  FirstLowSurrogate = $DC00;
  LastSurrogate = $DFFF;
  FirstAstral = $10000;
  LastCodePoint = $10FFFF;
  { By the length of a sequence. }
  Utf8LeadMarks: array[1..4] of Byte = ($00, $C0, $E0, $F0);
  Utf8LeastCodePoints: array[1..4] of LongWord = (0, $80, $800, FirstAstral);

{ ---- UTF-16 ---- }

function IsSurrogate(CodePoint: LongWord): Boolean; inline;
begin
  Result := (CodePoint >= FirstHighSurrogate) and (CodePoint <= LastSurrogate);
end;

function ReadUtf16(var Next: PWord; Stop: PWord): LongWord;
begin
  Result := Next^;
  Inc(Next);
  if (Result and $FC00 = FirstHighSurrogate) and (Next < Stop) and (Next^ and $FC00 = FirstLowSurrogate) then
  begin
    Result := FirstAstral + (Result and $3FF) shl 10 + Next^ and $3FF;
    Inc(Next);
  end;
end;

function Utf16Size(CodePoint: LongWord): SizeUInt; inline;
begin
  Result := 1 + Ord(CodePoint >= FirstAstral);
end;

procedure WriteUtf16(Dest: PWord; CodePoint: LongWord);
begin
  if CodePoint < FirstAstral then
    Dest[0] := CodePoint
  else
  begin
    Dest[0] := FirstHighSurrogate + (CodePoint - FirstAstral) shr 10;
    Dest[1] := FirstLowSurrogate + CodePoint and $3FF;
  end;
end;

{ ---- UTF-8 ---- }

function Utf8Size(CodePoint: LongWord): SizeUInt; inline;
begin
  Result := 1 + Ord(CodePoint >= $80) + Ord(CodePoint >= $800) + Ord(CodePoint >= FirstAstral);
end;

procedure WriteUtf8(Dest: PByte; CodePoint: LongWord; Size: SizeInt);
var
  I: SizeInt;
begin
  for I := Size - 1 downto 1 do
  begin
    Dest[I] := $80 or CodePoint and $3F;
    CodePoint := CodePoint shr 6;
  end;
  Dest[0] := Utf8LeadMarks[Size] or CodePoint;
end;

{ The length that a lead byte announces is the number of its leading ones. }
function LeadingOnes(Lead: Byte): SizeInt;
begin
  Result := 0;
  while Lead and ($80 shr Result) <> 0 do
    Inc(Result);
end;

{ The lead byte at P and the continuation bytes after it, up to Limit in all. }
function SequenceLength(P: PByte; Limit: SizeInt): SizeInt;
begin
  Result := 1;
  while (Result < Limit) and (P[Result] and $C0 = $80) do
    Inc(Result);
end;

function ReadUtf8(var Next: PByte; Stop: PByte): LongWord;
var
  Announced, Found, I: SizeInt;
begin
  Result := Next^;
  if Result < $80 then
  begin
    Inc(Next);
    Exit;
  end;
  Announced := LeadingOnes(Next^);
  Found := SequenceLength(Next, Smaller(Announced, Stop - Next));
  Result := Result and ($FF shr Announced);
  for I := 1 to Found - 1 do
    Result := Result shl 6 or Next[I] and $3F;
  Inc(Next, Found);
  if (Found <> Announced) or not (Found in [2..4]) or (Result < Utf8LeastCodePoints[Found])
    or (Result > LastCodePoint) or IsSurrogate(Result) or (Result or 1 = $FFFF) then
    Result := Ord('?');
end;

function UnicodeToUtf8(Dest: PChar; MaxDestBytes: SizeUInt; Source: PUnicodeChar; SourceChars: SizeUInt): SizeUInt;
var
  Next, Stop: PWord;
  CodePoint: LongWord;
begin
  Result := 0;
  if Source = nil then
    Exit;
  Next := PWord(Source);
  Stop := Next + SourceChars;
  while Next < Stop do
  begin
    CodePoint := ReadUtf16(Next, Stop);
    if IsSurrogate(CodePoint) then
      Continue;
    if Dest <> nil then
    begin
      if Result + Utf8Size(CodePoint) >= MaxDestBytes then
        Break;
      WriteUtf8(PByte(Dest) + Result, CodePoint, Utf8Size(CodePoint));
    end;
    Inc(Result, Utf8Size(CodePoint));
  end;
  if (Dest <> nil) and (MaxDestBytes > 0) then
    Dest[Result] := #0;
  Inc(Result);
end;

function UnicodeToUtf8(Dest: PChar; Source: PUnicodeChar; MaxBytes: SizeInt): SizeInt;
begin
  Result := UnicodeToUtf8(Dest, MaxBytes, Source, PWideCharLength(Source));
end;

{ As in Free Pascal, the closing zero is counted but not stored. }
function Utf8ToUnicode(Dest: PUnicodeChar; MaxDestChars: SizeUInt; Source: PChar; SourceBytes: SizeUInt): SizeUInt;
var
  Next, Stop: PByte;
  CodePoint: LongWord;
begin
  Result := 0;
  if Source = nil then
    Exit;
  Next := PByte(Source);
  Stop := Next + SourceBytes;
  while Next < Stop do
  begin
    CodePoint := ReadUtf8(Next, Stop);
    if Dest <> nil then
    begin
      if Result + Utf16Size(CodePoint) > MaxDestChars then
        Break;
      WriteUtf16(PWord(Dest) + Result, CodePoint);
    end;
    Inc(Result, Utf16Size(CodePoint));
  end;
  Inc(Result);
end;

function Utf8ToUnicode(Dest: PUnicodeChar; Source: PChar; MaxChars: SizeInt): SizeInt;
begin
  Result := Utf8ToUnicode(Dest, MaxChars, Source, PCharLength(Source));
end;

function IsCombiningMark(CodePoint: LongWord): Boolean;
begin
  case CodePoint of
    $0300..$036F, $1AB0..$1AFF, $1DC0..$1DFF, $20D0..$20FF, $FE20..$FE2F:
      Result := True;
  else
    Result := False;
  end;
end;

function Utf8CodePointLen(P: PAnsiChar; MaxLookAhead: SizeInt; IncludeCombiningDiacriticalMarks: Boolean): SizeInt;
var
  Announced, MarkSize: SizeInt;
  Mark: PByte;
begin
  if MaxLookAhead <= 0 then
    Exit(0);
  Announced := LeadingOnes(Ord(P^));
  if not (Announced in [0, 2..4]) then
    Exit(-1);
  Result := SequenceLength(PByte(P), Smaller(Announced, MaxLookAhead));
  if Result < Announced then
    Exit(-Result * Ord(Result < MaxLookAhead));
  while IncludeCombiningDiacriticalMarks and (Result < MaxLookAhead) do
  begin
    Mark := PByte(P) + Result;
    MarkSize := Utf8CodePointLen(P + Result, MaxLookAhead - Result, False);
    if (MarkSize = 0) and (Mark^ in [$CC, $CD, $E1, $E2, $EF]) then
      Exit(0);
    if (MarkSize <= 0) or not IsCombiningMark(ReadUtf8(Mark, Mark + MarkSize)) then
      Break;
    Inc(Result, MarkSize);
  end;
end;

function UTF8Encode(const S: UnicodeString): RawByteString;
var
  Size: SizeInt;
begin
  Size := UnicodeToUtf8(nil, 0, Pointer(S), Length(S));
  AnsiStringFromCharArray(Result, nil, Size - 1, False, CP_UTF8);
  UnicodeToUtf8(Pointer(Result), Size, Pointer(S), Length(S));
end;

function UTF8Encode(const S: RawByteString): RawByteString;
begin
  Result := UTF8Encode(UnicodeString(S));
end;

function DecodeUtf8(Source: PChar; Count: SizeInt): UnicodeString;
begin
  UnicodeStringSetLength(Result, Count);
  if Count > 0 then
    UnicodeStringSetLength(Result, Utf8ToUnicode(Pointer(Result), Count, Source, Count) - 1);
end;

function UTF8Decode(const S: RawByteString): UnicodeString;
begin
  Result := DecodeUtf8(Pointer(S), Length(S));
end;

function UTF8ToString(const S: RawByteString): UnicodeString;
begin
  Result := UTF8Decode(S);
end;

function UTF8ToString(const S: ShortString): UnicodeString;
begin
  Result := DecodeUtf8(@S[1], Length(S));
end;

function UTF8ToString(const S: PAnsiChar): UnicodeString;
begin
  Result := DecodeUtf8(S, PCharLength(S));
end;

function UTF8ToString(const S: array of AnsiChar): UnicodeString;
begin
  Result := DecodeUtf8(@S, Length(S));
end;

function UTF8ToString(const S: array of Byte): UnicodeString;
begin
  Result := DecodeUtf8(@S, Length(S));
end;

function AnsiToUtf8(const S: RawByteString): RawByteString;
begin
  Result := UTF8Encode(S);
end;

function Utf8ToAnsi(const S: RawByteString): RawByteString;
begin
  AnsiStringFromUnicodeString(Result, UTF8Decode(S), CP_ACP);
end;

{ ---- UTF-32 ---- }

function UnicodeStringToUCS4String(const S: UnicodeString): UCS4String;
var
  Next, Stop: PWord;
  Count: SizeInt;
begin
  SetLength(Result, Length(S) + 1);
  Next := Pointer(S);
  Stop := Next + Length(S);
  Count := 0;
  while Next < Stop do
  begin
    Result[Count] := ReadUtf16(Next, Stop);
    Inc(Count);
  end;
  Result[Count] := 0;
  SetLength(Result, Count + 1);
end;

function UCS4StringToUnicodeString(const S: UCS4String): UnicodeString;
var
  I, Count: SizeInt;
  CodePoint: LongWord;
begin
  UnicodeStringSetLength(Result, 2 * High(S));
  Count := 0;
  for I := 0 to High(S) - 1 do
  begin
    CodePoint := S[I];
    if CodePoint > LastCodePoint then
      CodePoint := Ord('?');
    WriteUtf16(PWord(Pointer(Result)) + Count, CodePoint);
    Inc(Count, Utf16Size(CodePoint));
  end;
  UnicodeStringSetLength(Result, Count);
end;

function WideStringToUCS4String(const S: WideString): UCS4String;
begin
  Result := UnicodeStringToUCS4String(S);
end;

function UCS4StringToWideString(const S: UCS4String): WideString;
begin
  Result := UCS4StringToUnicodeString(S);
end;

{$if FPC_FULLVERSION >= 30301}
function Utf8ToUnicode(Dest: PUnicodeChar; MaxDestChars: SizeUInt; Source: PChar; SourceBytes: SizeUInt;
  IgnoreInvalid: Boolean): SizeUInt;
const
  InvalidText = 231;
var
  Next, Stop: PByte;
  IsAscii: Boolean;
  Used: SizeUInt;
  CodePoint: LongWord;
begin
  Next := PByte(Source);
  Stop := Next + SourceBytes;
  Used := 0;
  while not IgnoreInvalid and (Source <> nil) and (Next < Stop) and ((Dest = nil) or (Used < MaxDestChars)) do
  begin
    IsAscii := Next^ < $80;
    CodePoint := ReadUtf8(Next, Stop);
    if (CodePoint = Ord('?')) and not IsAscii then
      FailWithCode(InvalidText);
    Inc(Used, Utf16Size(CodePoint));
  end;
  Result := Utf8ToUnicode(Dest, MaxDestChars, Source, SourceBytes);
end;

function UTF8ToUnicodeString(const S: RawByteString): UnicodeString;
begin
  Result := UTF8ToString(S);
end;

function UTF8ToUnicodeString(const S: ShortString): UnicodeString;
begin
  Result := UTF8ToString(S);
end;

function UTF8ToUnicodeString(const S: PAnsiChar): UnicodeString;
begin
  Result := UTF8ToString(S);
end;
{$endif}
