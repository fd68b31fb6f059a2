{ Write and WriteLn: one call for each argument, then FinishWrite or FinishWriteLine. }

procedure PutAcrossBuffers(var F: TextRec; Source: PChar; Count: SizeInt);
var
  Room: SizeInt;
begin
  while Count > 0 do
  begin
    if F.BufPos >= F.BufSize then
      CallDriver(F, F.InOutFunc);
    Room := F.BufSize - F.BufPos;
    if Room <= 0 then
      Exit;
    if Room > Count then
      Room := Count;
    Move(Source^, PChar(F.BufPtr)[F.BufPos], Room);
    Inc(F.BufPos, Room);
    Inc(Source, Room);
    Dec(Count, Room);
  end;
end;

procedure PutChar(var F: TextRec; Symbol: Char);
begin
  if F.BufPos >= F.BufSize then
    PutAcrossBuffers(F, @Symbol, 1)
  else
  begin
    PChar(F.BufPtr)[F.BufPos] := Symbol;
    Inc(F.BufPos);
  end;
end;

procedure PutBlanks(var F: TextRec; Count: SizeInt);
var
  Index: SizeInt;
begin
  for Index := 1 to Count do
    PutChar(F, ' ');
end;

{ Writes Count characters, padded on the left to Width. }
procedure WriteField(var F: Text; Source: PChar; Count, Width: SizeInt);
var
  State: TextRec absolute F;
begin
  if not TextAllows(State, fmOutput) then
    Exit;
  if Width > Count then
    PutBlanks(State, Width - Count);
  if Count > State.BufSize - State.BufPos then
    PutAcrossBuffers(State, Source, Count)
  else
  begin
    Move(Source^, PChar(State.BufPtr)[State.BufPos], Count);
    Inc(State.BufPos, Count);
  end;
end;

procedure FinishWrite(var F: Text); compilerproc;
begin
  if (TextRec(F).FlushFunc <> nil) and (InOutRes = 0) then
    CallDriver(TextRec(F), TextRec(F).FlushFunc);
end;

procedure FinishWriteLine(var F: Text); compilerproc;
var
  Index: SizeInt;
begin
  if not TextAllows(TextRec(F), fmOutput) then
    Exit;
  for Index := 1 to Length(TextRec(F).LineEnd) do
    PutChar(TextRec(F), TextRec(F).LineEnd[Index]);
  FinishWrite(F);
end;

procedure WriteChar(var F: Text; Value: Char; Width: SizeInt); compilerproc;
begin
  if Width > 1 then
    WriteField(F, @Value, 1, Width)
  else if TextAllows(TextRec(F), fmOutput) then
    PutChar(TextRec(F), Value);
end;

procedure WriteShortString(var F: Text; const Value: ShortString; Width: SizeInt); compilerproc;
begin
  WriteField(F, @Value[1], Length(Value), Width);
end;

{ The width counts the string's own bytes. }
procedure WriteRecoded(var F: Text; Value: RawByteString; Width: SizeInt);
begin
  Dec(Width, Length(Value));
{$ifdef WINDOWS}
  if ShowsUnicode(TextRec(F)) then
  begin
    WriteField(F, nil, 0, Width);
    ShowUnicode(TextRec(F), UnicodeString(Value));
    Exit;
  end;
{$endif}
  SetCodePage(Value, TextRec(F).CodePage, True);
  WriteField(F, Pointer(Value), Length(Value), Width + Length(Value));
end;

procedure WriteAnsiString(var F: Text; const Value: RawByteString; Width: SizeInt); compilerproc;
begin
  if (Value = '') or (ResolveCodePage(StringCodePage(Value)) = ResolveCodePage(TextRec(F).CodePage))
    {$ifdef WINDOWS} or IsSameIn(Value, TextRec(F).CodePage) {$endif} then
    WriteField(F, Pointer(Value), Length(Value), Width)
  else
    WriteRecoded(F, Value, Width);
end;

{ The width counts UTF-16 units. }
procedure WriteUnicodeString(var F: Text; const Value: UnicodeString; Width: SizeInt); compilerproc;
var
  Encoded: RawByteString;
begin
{$ifdef WINDOWS}
  if ShowsUnicode(TextRec(F)) then
  begin
    WriteField(F, nil, 0, Width - Length(Value));
    ShowUnicode(TextRec(F), Value);
    Exit;
  end;
{$endif}
  AnsiStringFromUnicodeString(Encoded, Value, TextRec(F).CodePage);
  WriteField(F, Pointer(Encoded), Length(Encoded), Width - Length(Value) + Length(Encoded));
end;

procedure WritePChar(var F: Text; Value: PChar; Width: SizeInt); compilerproc;
begin
  if Value <> nil then
    WriteField(F, Value, PCharLength(Value), Width);
end;

{ A zero-based array ends at its first #0. }
procedure WriteCharArray(var F: Text; const Value: array of Char; Width: SizeInt;
  ZeroBased: Boolean); compilerproc;
var
  Count: SizeInt;
begin
  Count := -1;
  if ZeroBased then
    Count := IndexByte(Value[0], Length(Value), 0);
  if Count < 0 then
    Count := Length(Value);
  WriteField(F, @Value[0], Count, Width);
end;

procedure WriteSigned(var F: Text; Value: Int64; Width: SizeInt); compilerproc;
var
  Digits: TIntegerText;
  First: SizeInt;
begin
  First := FormatSigned(Value, Digits);
  WriteField(F, @Digits[First], Length(Digits) - First, Width);
end;

procedure WriteUnsigned(var F: Text; Value: QWord; Width: SizeInt); compilerproc;
var
  Digits: TIntegerText;
  First: SizeInt;
begin
  First := FormatUnsigned(Value, Digits);
  WriteField(F, @Digits[First], Length(Digits) - First, Width);
end;

procedure WriteBoolean(var F: Text; Value: Boolean; Width: SizeInt); compilerproc;
begin
  WriteShortString(F, BooleanNames[Ord(Value) <> 0], Width);
end;

procedure WriteReal(var F: Text; Value: ValReal; Width, Precision: SizeInt; Kind: Byte); compilerproc;
begin
  WriteShortString(F, StrReal(Value, Width, Precision, Kind), Width);
end;

procedure WriteCurrency(var F: Text; Value: Currency; Width, Precision: SizeInt); compilerproc;
begin
  WriteShortString(F, StrCurrency(Value, Width, Precision), Width);
end;

procedure WriteEnumeration(var F: Text; Ordinal: LongInt; Width: SizeInt;
  const Members: RawByteString); compilerproc;
var
  Member: PEnumerationMember;
begin
  if not TextAllows(TextRec(F), fmOutput) then
    Exit;
  Member := FindMember(Members, Ordinal);
  if Member = nil then
    InOutRes := InvalidEnumerationError
  else
  begin
    WriteShortString(F, Member^.Name, 0);
    PutBlanks(TextRec(F), Width - Length(Member^.Name));
  end;
end;
