{ Strings. }

{ ---- AnsiString ---- }

function FpcAnsiStrUnique(var S: RawByteString): Pointer;
  [public, alias: 'FPC_ANSISTR_UNIQUE', alias: 'fpc_ansistr_unique'];
begin
  Result := AnsiStringUnique(S);
end;

procedure FpcAnsiStrRangeCheck(S: Pointer; Index: SizeInt);
  [public, alias: 'FPC_ANSISTR_RANGECHECK', alias: 'fpc_ansistr_rangecheck'];
begin
  StringCheckIndex(S, Index);
end;

procedure FpcAnsiStrSetLength(var S: RawByteString; Count: SizeInt; CodePage: TSystemCodePage);
  [public, alias: 'FPC_ANSISTR_SETLENGTH', alias: 'fpc_ansistr_setlength'];
begin
  AnsiStringSetLength(S, Count, CodePage);
end;

procedure FpcAnsiStrConcat(var Dest: RawByteString; const Left, Right: RawByteString; CodePage: TSystemCodePage);
  [public, alias: 'fpc_ansistr_concat'];
begin
  AnsiStringConcat(Dest, Left, Right, CodePage);
end;

procedure FpcAnsiStrConcatMulti(var Dest: RawByteString; const Parts: array of RawByteString; CodePage: TSystemCodePage);
  [public, alias: 'fpc_ansistr_concat_multi'];
begin
  AnsiStringConcatMany(Dest, @Parts[0], Length(Parts), CodePage);
end;

function FpcAnsiStrCopy(const S: RawByteString; Index, Count: SizeInt): RawByteString;
  [public, alias: 'fpc_ansistr_copy'];
begin
  AnsiStringCopy(Result, S, Index, Count);
end;

procedure FpcAnsiStrInsert(const Source: RawByteString; var S: RawByteString; Index: SizeInt);
  [public, alias: 'fpc_ansistr_insert'];
begin
  AnsiStringInsert(Source, S, Index);
end;

procedure FpcAnsiStrDelete(var S: RawByteString; Index, Count: SizeInt); [public, alias: 'fpc_ansistr_delete'];
begin
  AnsiStringDelete(S, Index, Count);
end;

procedure FpcSetStringAnsiStrPAnsiChar(out S: RawByteString; Source: PChar; Count: SizeInt; CodePage: TSystemCodePage);
  [public, alias: 'fpc_setstring_ansistr_pansichar'];
begin
  Pointer(S) := NewStringOf(Source, Count, 1, CodePage);
end;

procedure FpcSetStringAnsiStrPWideChar(out S: RawByteString; Source: PWideChar; Count: SizeInt; CodePage: TSystemCodePage);
  [public, alias: 'fpc_setstring_ansistr_pwidechar'];
begin
  AnsiStringFromWideCharArray(S, Source, Count, False, CodePage);
end;

function FpcAnsiStrToAnsiStr(const S: RawByteString; CodePage: TSystemCodePage): RawByteString;
  [public, alias: 'FPC_ANSISTR_TO_ANSISTR', alias: 'fpc_ansistr_to_ansistr'];
begin
  AnsiStringFromAnsiString(Result, S, CodePage);
end;

function FpcShortStrToAnsiStr(const S: ShortString; CodePage: TSystemCodePage): RawByteString;
  [public, alias: 'fpc_shortstr_to_ansistr'];
begin
  AnsiStringFromShortString(Result, S, CodePage);
end;

function FpcUnicodeStrToAnsiStr(const S: UnicodeString; CodePage: TSystemCodePage): RawByteString;
  [public, alias: 'fpc_unicodestr_to_ansistr'];
begin
  AnsiStringFromUnicodeString(Result, S, CodePage);
end;

function FpcCharToAnsiStr(C: Char; CodePage: TSystemCodePage): RawByteString; [public, alias: 'fpc_char_to_ansistr'];
begin
  AnsiStringFromChar(Result, C, CodePage);
end;

function FpcUCharToAnsiStr(C: WideChar; CodePage: TSystemCodePage): RawByteString;
  [public, alias: 'fpc_uchar_to_ansistr'];
begin
  AnsiStringFromWideChar(Result, C, CodePage);
end;

function FpcPCharToAnsiStr(P: PChar; CodePage: TSystemCodePage): RawByteString;
  [public, alias: 'fpc_pchar_to_ansistr'];
begin
  AnsiStringFromPChar(Result, P, CodePage);
end;

function FpcPWideCharToAnsiStr(P: PWideChar; CodePage: TSystemCodePage): RawByteString;
  [public, alias: 'fpc_pwidechar_to_ansistr'];
begin
  AnsiStringFromPWideChar(Result, P, CodePage);
end;

function FpcCharArrayToAnsiStr(const Source: array of Char; CodePage: TSystemCodePage; ZeroBased: Boolean): RawByteString;
  [public, alias: 'fpc_chararray_to_ansistr'];
begin
  AnsiStringFromCharArray(Result, @Source[0], Length(Source), ZeroBased, CodePage);
end;

function FpcWideCharArrayToAnsiStr(const Source: array of WideChar; CodePage: TSystemCodePage; ZeroBased: Boolean): RawByteString;
  [public, alias: 'fpc_widechararray_to_ansistr'];
begin
  AnsiStringFromWideCharArray(Result, @Source[0], Length(Source), ZeroBased, CodePage);
end;

procedure FpcAnsiStrToCharArray(out Dest: array of Char; const S: RawByteString);
  [public, alias: 'fpc_ansistr_to_chararray'];
begin
  CharArrayFromAnsiString(@Dest[0], Length(Dest), S);
end;

procedure FpcAnsiStrToWideCharArray(out Dest: array of WideChar; const S: RawByteString);
  [public, alias: 'fpc_ansistr_to_widechararray'];
begin
  WideCharArrayFromAnsiString(@Dest[0], Length(Dest), S);
end;

{ ---- UnicodeString ---- }

function FpcUnicodeStrUnique(var S: UnicodeString): Pointer;
  [public, alias: 'FPC_UNICODESTR_UNIQUE', alias: 'fpc_unicodestr_unique'];
begin
  Result := UnicodeStringUnique(S);
end;

procedure FpcUnicodeStrRangeCheck(S: Pointer; Index: SizeInt);
  [public, alias: 'FPC_UNICODESTR_RANGECHECK', alias: 'fpc_unicodestr_rangecheck'];
begin
  StringCheckIndex(S, Index);
end;

procedure FpcUnicodeStrSetLength(var S: UnicodeString; Count: SizeInt);
  [public, alias: 'FPC_UNICODESTR_SETLENGTH', alias: 'fpc_unicodestr_setlength'];
begin
  UnicodeStringSetLength(S, Count);
end;

function FpcUnicodeStrCompare(const Left, Right: UnicodeString): SizeInt;
  [public, alias: 'FPC_UNICODESTR_COMPARE', alias: 'fpc_unicodestr_compare'];
begin
  Result := UnicodeStringCompare(Left, Right);
end;

function FpcUnicodeStrCompareEqual(const Left, Right: UnicodeString): SizeInt;
  [public, alias: 'FPC_UNICODESTR_COMPARE_EQUAL', alias: 'fpc_unicodestr_compare_equal'];
begin
  Result := Ord(Left <> Right);
end;

procedure FpcUnicodeStrConcat(var Dest: UnicodeString; const Left, Right: UnicodeString);
  [public, alias: 'fpc_unicodestr_concat'];
begin
  UnicodeStringConcat(Dest, Left, Right);
end;

procedure FpcUnicodeStrConcatMulti(var Dest: UnicodeString; const Parts: array of UnicodeString);
  [public, alias: 'fpc_unicodestr_concat_multi'];
begin
  UnicodeStringConcatMany(Dest, @Parts[0], Length(Parts));
end;

function FpcUnicodeStrCopy(const S: UnicodeString; Index, Count: SizeInt): UnicodeString;
  [public, alias: 'fpc_unicodestr_copy'];
begin
  UnicodeStringCopy(Result, S, Index, Count);
end;

procedure FpcUnicodeStrInsert(const Source: UnicodeString; var S: UnicodeString; Index: SizeInt);
  [public, alias: 'fpc_unicodestr_insert'];
begin
  UnicodeStringInsert(Source, S, Index);
end;

procedure FpcUnicodeStrDelete(var S: UnicodeString; Index, Count: SizeInt); [public, alias: 'fpc_unicodestr_delete'];
begin
  UnicodeStringDelete(S, Index, Count);
end;

procedure FpcSetStringUnicodeStrPAnsiChar(out S: UnicodeString; Source: PChar; Count: SizeInt);
  [public, alias: 'fpc_setstring_unicodestr_pansichar'];
begin
  SetString(S, Source, Count);
end;

procedure FpcSetStringUnicodeStrPWideChar(out S: UnicodeString; Source: PWideChar; Count: SizeInt);
  [public, alias: 'fpc_setstring_unicodestr_pwidechar'];
begin
  SetString(S, Source, Count);
end;

function FpcAnsiStrToUnicodeStr(const S: RawByteString): UnicodeString; [public, alias: 'fpc_ansistr_to_unicodestr'];
begin
  UnicodeStringFromAnsiString(Result, S);
end;

function FpcShortStrToUnicodeStr(const S: ShortString): UnicodeString; [public, alias: 'fpc_shortstr_to_unicodestr'];
begin
  UnicodeStringFromShortString(Result, S);
end;

function FpcUnicodeStrToWideStr(const S: UnicodeString): WideString; [public, alias: 'fpc_unicodestr_to_widestr'];
begin
  Result := S;
end;

function FpcWideStrToUnicodeStr(const S: WideString): UnicodeString; [public, alias: 'fpc_widestr_to_unicodestr'];
begin
  Result := S;
end;

function FpcCharToUnicodeStr(C: Char): UnicodeString; [public, alias: 'fpc_char_to_unicodestr'];
begin
  UnicodeStringFromChar(Result, C);
end;

function FpcUCharToUnicodeStr(C: WideChar): UnicodeString; [public, alias: 'fpc_uchar_to_unicodestr'];
begin
  UnicodeStringFromWideChar(Result, C);
end;

function FpcPCharToUnicodeStr(P: PChar): UnicodeString; [public, alias: 'fpc_pchar_to_unicodestr'];
begin
  UnicodeStringFromPChar(Result, P);
end;

function FpcPWideCharToUnicodeStr(P: PWideChar): UnicodeString; [public, alias: 'fpc_pwidechar_to_unicodestr'];
begin
  UnicodeStringFromPWideChar(Result, P);
end;

function FpcCharArrayToUnicodeStr(const Source: array of Char; ZeroBased: Boolean): UnicodeString;
  [public, alias: 'fpc_chararray_to_unicodestr'];
begin
  UnicodeStringFromCharArray(Result, @Source[0], Length(Source), ZeroBased);
end;

function FpcWideCharArrayToUnicodeStr(const Source: array of WideChar; ZeroBased: Boolean): UnicodeString;
  [public, alias: 'fpc_widechararray_to_unicodestr'];
begin
  UnicodeStringFromWideCharArray(Result, @Source[0], Length(Source), ZeroBased);
end;

procedure FpcUnicodeStrToCharArray(out Dest: array of Char; const S: UnicodeString);
  [public, alias: 'fpc_unicodestr_to_chararray'];
begin
  CharArrayFromUnicodeString(@Dest[0], Length(Dest), S);
end;

procedure FpcUnicodeStrToWideCharArray(out Dest: array of WideChar; const S: UnicodeString);
  [public, alias: 'fpc_unicodestr_to_widechararray'];
begin
  WideCharArrayFromUnicodeString(@Dest[0], Length(Dest), S);
end;

{ ---- ShortString ---- }

procedure FpcShortStrSetLength(var S: OpenString; Count: SizeInt);
  [public, alias: 'FPC_SHORTSTR_SETLENGTH', alias: 'fpc_shortstr_setlength'];
begin
  ShortStringSetLength(S, Count);
end;

procedure FpcShortStrToShortStr(out Dest: OpenString; const S: ShortString);
  [public, alias: 'FPC_SHORTSTR_TO_SHORTSTR', alias: 'fpc_shortstr_to_shortstr'];
begin
  ShortStringAssign(Dest, S);
end;

procedure FpcShortStrAssign(Room: LongInt; const Source: ShortString; var Dest: ShortString);
  [public, alias: 'FPC_SHORTSTR_ASSIGN', alias: 'fpc_shortstr_assign'];
begin
  Dest[0] := Chr(Smaller(Length(Source), Room));
  Move(Source[1], Dest[1], Length(Dest));
end;

function FpcShortStrCompare(const Left, Right: ShortString): LongInt;
  [public, alias: 'FPC_SHORTSTR_COMPARE', alias: 'fpc_shortstr_compare'];
begin
  Result := ShortStringCompare(Left, Right);
end;

function FpcShortStrCompareEqual(const Left, Right: ShortString): LongInt;
  [public, alias: 'FPC_SHORTSTR_COMPARE_EQUAL', alias: 'fpc_shortstr_compare_equal'];
begin
  Result := Ord(Left <> Right);
end;

procedure FpcShortStrConcat(var Dest: OpenString; const Left, Right: ShortString);
  [public, alias: 'fpc_shortstr_concat'];
begin
  ShortStringConcat(Dest, Left, Right);
end;

procedure FpcShortStrConcatMulti(var Dest: OpenString; const Parts: array of Pointer);
  [public, alias: 'fpc_shortstr_concat_multi'];
begin
  ShortStringConcatMany(Dest, @Parts[0], Length(Parts));
end;

procedure FpcShortStrAppendShortStr(var Dest: OpenString; const Tail: ShortString);
  [public, alias: 'FPC_SHORTSTR_APPEND_SHORTSTR', alias: 'fpc_shortstr_append_shortstr'];
begin
  ShortStringAppend(Dest, Tail);
end;

function FpcShortStrCopy(const S: ShortString; Index, Count: SizeInt): ShortString;
  [public, alias: 'fpc_shortstr_copy'];
begin
  Result := Copy(S, Index, Count);
end;

procedure FpcShortStrInsert(const Source: ShortString; var S: OpenString; Index: SizeInt);
  [public, alias: 'fpc_shortstr_insert'];
begin
  ShortStringInsert(Source, S, Index);
end;

procedure FpcShortStrDelete(var S: OpenString; Index, Count: SizeInt); [public, alias: 'fpc_shortstr_delete'];
begin
  ShortStringDelete(S, Index, Count);
end;

procedure FpcAnsiStrToShortStr(out Dest: OpenString; const S: RawByteString);
  [public, alias: 'FPC_ANSISTR_TO_SHORTSTR', alias: 'fpc_ansistr_to_shortstr'];
begin
  ShortStringFromAnsiString(Dest, S);
end;

procedure FpcUnicodeStrToShortStr(out Dest: OpenString; const S: UnicodeString);
  [public, alias: 'FPC_UNICODESTR_TO_SHORTSTR', alias: 'fpc_unicodestr_to_shortstr'];
begin
  ShortStringFromUnicodeString(Dest, S);
end;

procedure FpcPCharToShortStr(out Dest: OpenString; P: PChar);
  [public, alias: 'FPC_PCHAR_TO_SHORTSTR', alias: 'fpc_pchar_to_shortstr'];
begin
  ShortStringFromPChar(Dest, P);
end;

procedure FpcPWideCharToShortStr(out Dest: OpenString; P: PWideChar); [public, alias: 'fpc_pwidechar_to_shortstr'];
begin
  ShortStringFromPWideChar(Dest, P);
end;

procedure FpcCharArrayToShortStr(out Dest: OpenString; const Source: array of Char; ZeroBased: Boolean);
  [public, alias: 'FPC_CHARARRAY_TO_SHORTSTR', alias: 'fpc_chararray_to_shortstr'];
begin
  ShortStringFromCharArray(Dest, @Source[0], Length(Source), ZeroBased);
end;

procedure FpcWideCharArrayToShortStr(out Dest: OpenString; const Source: array of WideChar; ZeroBased: Boolean);
  [public, alias: 'FPC_WIDECHARARRAY_TO_SHORTSTR', alias: 'fpc_widechararray_to_shortstr'];
begin
  ShortStringFromWideCharArray(Dest, @Source[0], Length(Source), ZeroBased);
end;

procedure FpcShortStrToCharArray(out Dest: array of Char; const S: ShortString);
  [public, alias: 'fpc_shortstr_to_chararray'];
begin
  CharArrayFromShortString(@Dest[0], Length(Dest), S);
end;

{ ---- Characters ---- }

function FpcPCharLength(P: PChar): SizeInt; [public, alias: 'FPC_PCHAR_LENGTH', alias: 'fpc_pchar_length'];
begin
  Result := PCharLength(P);
end;

function FpcPWideCharLength(P: PWideChar): SizeInt;
  [public, alias: 'FPC_PWIDECHAR_LENGTH', alias: 'fpc_pwidechar_length'];
begin
  Result := PWideCharLength(P);
end;

function FpcCharToUChar(C: Char): WideChar; [public, alias: 'fpc_char_to_uchar'];
begin
  Result := WideCharFromChar(C);
end;

function FpcUCharToChar(C: WideChar): Char; [public, alias: 'fpc_uchar_to_char'];
begin
  Result := CharFromWideChar(C);
end;
