{ TMarshal's routines for text. Width is the size of a character. }

function EncodedText(Text: PUnicodeChar; Count: SizeInt; CodePage: Word): RawByteString;
begin
  Result := '';
  if Count > 0 then
    WideStringManager.Unicode2AnsiMoveProc(Text, Result, CodePage, Count);
end;

procedure StoreText(Source, Dest: Pointer; Count, Room, Width: SizeInt);
begin
  if Room >= 0 then
    Count := Smaller(Count, Room)
  else
    FillChar((Dest + Count * Width)^, Width, 0);
  Move(Source^, Dest^, Count * Width);
end;

function TerminatedCopy(Source: Pointer; Count, Width: SizeInt): TPtrWrapper;
begin
  Result.FValue := GetMem((Count + 1) * Width);
  StoreText(Source, Result.FValue, Count, -1, Width);
end;

function FoundOr(Index, Fallback: SizeInt): SizeInt;
begin
  Result := Index;
  if Index < 0 then
    Result := Fallback;
end;

class function TMarshal.FixString(var Str: UnicodeString): TPtrWrapper;
begin
  UniqueString(Str);
  Result := UnsafeFixString(Str);
end;

class function TMarshal.UnsafeFixString(const Str: UnicodeString): TPtrWrapper;
begin
  StringRetain(Pointer(Str));
  Result.FValue := StringCharacters(Pointer(Str));
end;

class procedure TMarshal.UnfixString(Ptr: TPtrWrapper);
begin
  if Ptr.FValue <> StringCharacters(nil) then
    StringRelease(Ptr.FValue);
end;

class function TMarshal.AsAnsi(const S: UnicodeString): AnsiString;
begin
  Result := AnsiString(S);
end;

class function TMarshal.AsAnsi(S: PUnicodeChar): AnsiString;
begin
  Result := AnsiString(S);
end;

class function TMarshal.InString(const S: UnicodeString): PUnicodeChar;
begin
  Result := PUnicodeChar(S);
end;

class function TMarshal.OutString(const S: UnicodeString): PUnicodeChar;
begin
  Result := PUnicodeChar(S);
end;

class function TMarshal.InOutString(const S: UnicodeString): PUnicodeChar;
begin
  Result := PUnicodeChar(S);
end;

class function TMarshal.AllocStringAsUnicode(const Str: UnicodeString): TPtrWrapper;
begin
  Result := TerminatedCopy(Pointer(Str), Length(Str), SizeOf(UnicodeChar));
end;

class function TMarshal.AllocStringAsAnsi(S: PUnicodeChar; Len: SizeInt; CodePage: Word): TPtrWrapper;
var
  Bytes: RawByteString;
begin
  Bytes := EncodedText(S, Len, CodePage);
  Result := TerminatedCopy(Pointer(Bytes), Length(Bytes), 1);
end;

class function TMarshal.AllocStringAsAnsi(const Str: UnicodeString): TPtrWrapper;
begin
  Result := AllocStringAsAnsi(PUnicodeChar(Str), Length(Str), DefaultSystemCodePage);
end;

class function TMarshal.AllocStringAsAnsi(const Str: UnicodeString; CodePage: Word): TPtrWrapper;
begin
  Result := AllocStringAsAnsi(PUnicodeChar(Str), Length(Str), CodePage);
end;

class function TMarshal.AllocStringAsUtf8(const Str: UnicodeString): TPtrWrapper;
begin
  Result := AllocStringAsAnsi(PUnicodeChar(Str), Length(Str), CP_UTF8);
end;

class function TMarshal.AllocStringAsAnsi(S: PUnicodeChar): TPtrWrapper;
begin
  Result := AllocStringAsAnsi(S, Length(S), DefaultSystemCodePage);
end;

class function TMarshal.AllocStringAsAnsi(S: PUnicodeChar; CodePage: Word): TPtrWrapper;
begin
  Result := AllocStringAsAnsi(S, Length(S), CodePage);
end;

class function TMarshal.AllocStringAsUtf8(S: PUnicodeChar): TPtrWrapper;
begin
  Result := AllocStringAsAnsi(S, Length(S), CP_UTF8);
end;

class function TMarshal.ReadStringAsAnsi(CodePage: Word; Ptr: TPtrWrapper; Len: SizeInt): UnicodeString;
begin
  if Len < 0 then
    Len := Length(PAnsiChar(Ptr.FValue));
  Result := '';
  if Len > 0 then
    WideStringManager.Ansi2UnicodeMoveProc(Ptr.FValue, CodePage, Result, Len);
end;

class function TMarshal.ReadStringAsAnsi(Ptr: TPtrWrapper; Len: SizeInt): UnicodeString;
begin
  Result := ReadStringAsAnsi(DefaultSystemCodePage, Ptr, Len);
end;

class function TMarshal.ReadStringAsUtf8(Ptr: TPtrWrapper; Len: SizeInt): UnicodeString;
begin
  Result := ReadStringAsAnsi(CP_UTF8, Ptr, Len);
end;

class function TMarshal.ReadStringAsUnicode(Ptr: TPtrWrapper; Len: SizeInt): UnicodeString;
begin
  if Len < 0 then
    Len := Length(PUnicodeChar(Ptr.FValue));
  SetString(Result, PUnicodeChar(Ptr.FValue), Len);
end;

class function TMarshal.ReadStringAsAnsiUpTo(CodePage: Word; Ptr: TPtrWrapper; MaxLen: SizeInt): UnicodeString;
begin
  Result := ReadStringAsAnsi(CodePage, Ptr, FoundOr(IndexByte(Ptr.FValue^, MaxLen, 0), MaxLen));
end;

class function TMarshal.ReadStringAsUtf8UpTo(Ptr: TPtrWrapper; MaxLen: SizeInt): UnicodeString;
begin
  Result := ReadStringAsAnsiUpTo(CP_UTF8, Ptr, MaxLen);
end;

class function TMarshal.ReadStringAsUnicodeUpTo(Ptr: TPtrWrapper; MaxLen: SizeInt): UnicodeString;
begin
  Result := ReadStringAsUnicode(Ptr, FoundOr(IndexWord(Ptr.FValue^, MaxLen, 0), MaxLen));
end;

class procedure TMarshal.WriteStringAsAnsi(Ptr: TPtrWrapper; Ofs: SizeInt;
  const Value: UnicodeString; MaxCharsIncNull: SizeInt; CodePage: Word);
var
  Bytes: RawByteString;
begin
  Bytes := EncodedText(PUnicodeChar(Value), Length(Value), CodePage);
  StoreText(Pointer(Bytes), Ptr.FValue + Ofs, Length(Bytes), MaxCharsIncNull, 1);
end;

class procedure TMarshal.WriteStringAsAnsi(Ptr: TPtrWrapper; const Value: UnicodeString;
  MaxCharsIncNull: SizeInt; CodePage: Word);
begin
  WriteStringAsAnsi(Ptr, 0, Value, MaxCharsIncNull, CodePage);
end;

class procedure TMarshal.WriteStringAsAnsi(Ptr: TPtrWrapper; Ofs: SizeInt;
  const Value: UnicodeString; MaxCharsIncNull: SizeInt);
begin
  WriteStringAsAnsi(Ptr, Ofs, Value, MaxCharsIncNull, DefaultSystemCodePage);
end;

class procedure TMarshal.WriteStringAsAnsi(Ptr: TPtrWrapper; const Value: UnicodeString; MaxCharsIncNull: SizeInt);
begin
  WriteStringAsAnsi(Ptr, 0, Value, MaxCharsIncNull, DefaultSystemCodePage);
end;

class procedure TMarshal.WriteStringAsUtf8(Ptr: TPtrWrapper; Ofs: SizeInt;
  const Value: UnicodeString; MaxCharsIncNull: SizeInt);
begin
  WriteStringAsAnsi(Ptr, Ofs, Value, MaxCharsIncNull, CP_UTF8);
end;

class procedure TMarshal.WriteStringAsUtf8(Ptr: TPtrWrapper; const Value: UnicodeString; MaxCharsIncNull: SizeInt);
begin
  WriteStringAsAnsi(Ptr, 0, Value, MaxCharsIncNull, CP_UTF8);
end;

class procedure TMarshal.WriteStringAsUnicode(Ptr: TPtrWrapper; Ofs: SizeInt;
  const Value: UnicodeString; MaxCharsIncNull: SizeInt);
begin
  StoreText(Pointer(Value), Ptr.FValue + Ofs, Length(Value), MaxCharsIncNull, SizeOf(UnicodeChar));
end;

class procedure TMarshal.WriteStringAsUnicode(Ptr: TPtrWrapper; const Value: UnicodeString;
  MaxCharsIncNull: SizeInt);
begin
  WriteStringAsUnicode(Ptr, 0, Value, MaxCharsIncNull);
end;
