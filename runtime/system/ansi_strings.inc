{ AnsiString. Operands in one code page are handled as bytes; operands in
  several take a slow way, through Unicode. }

function AnsiStringUnique(var S: RawByteString): Pointer;
begin
  Result := MakeUnique(Pointer(S), 1);
end;

procedure UniqueString(var S: RawByteString);
begin
  AnsiStringUnique(S);
end;

{ Unlike other routines, SetString leaves CP_ACP as it is. }
procedure AnsiStringSetBytes(var S: RawByteString; Source: PChar; Count: SizeInt; CodePage: TSystemCodePage);
begin
  if CodePage = CP_NONE then
    CodePage := CP_ACP;
  StoreString(Pointer(S), NewStringOf(Source, Count, 1, CodePage));
end;

procedure AnsiStringSetLength(var S: RawByteString; NewLength: SizeInt; CodePage: TSystemCodePage);
begin
  ResizeString(Pointer(S), NewLength, 1, CodePageForNew(CodePage));
end;

function StringElementSize(const S: RawByteString): Word;
begin
  Result := SizeOf(AnsiChar);
end;

function StringRefCount(const S: RawByteString): SizeInt;
begin
  Result := ReferenceCountOf(Pointer(S));
end;

function StringOfChar(C: AnsiChar; Count: SizeInt): AnsiString;
begin
  StoreString(Pointer(Result), NewStringOf(nil, Count, 1, DefaultSystemCodePage));
  FillChar(Pointer(Result)^, Count, C);
end;

{ ---- Concatenation ---- }

procedure JoinThroughUnicode(var Dest: RawByteString; Parts: PRawByteString; Count: SizeInt;
  CodePage: TSystemCodePage); noinline;
var
  Joined, Part: UnicodeString;
  I: SizeInt;
begin
  for I := 0 to Count - 1 do
  begin
    UnicodeStringFromAnsiString(Part, Parts[I]);
    UnicodeStringAppend(Joined, Part);
  end;
  AnsiStringFromUnicodeString(Dest, Joined, CodePage);
end;

{ A RawByteString takes the code page that the parts agree on. }
procedure AnsiStringConcatMany(var Dest: RawByteString; Parts: PRawByteString; Count: SizeInt; CodePage: TSystemCodePage);
var
  Common: TSystemCodePage;
  Settled: Boolean;
  I: SizeInt;
begin
  Common := CodePageForNew(CodePage);
  Settled := CodePage <> CP_NONE;
  for I := 0 to Count - 1 do
    if Pointer(Parts[I]) <> nil then
    begin
      if Settled and (ActualCodePage(Pointer(Parts[I])) <> Common) then
      begin
        JoinThroughUnicode(Dest, Parts, Count, CodePage);
        Exit;
      end;
      Common := ActualCodePage(Pointer(Parts[I]));
      Settled := True;
    end;
  JoinStrings(Pointer(Dest), PPointer(Parts), Count, 1, Common);
end;

procedure AnsiStringConcat(var Dest: RawByteString; const Left, Right: RawByteString; CodePage: TSystemCodePage);
var
  Parts: array[0..1] of Pointer;
  Common: TSystemCodePage;
begin
  Common := CodePageForNew(CodePage);
  if (Pointer(Left) <> nil) and (Pointer(Right) <> nil) and (Pointer(Left) <> Pointer(Dest))
    and (ActualCodePage(Pointer(Left)) = Common) and (ActualCodePage(Pointer(Right)) = Common) then
  begin
    JoinPair(Pointer(Dest), Pointer(Left), Pointer(Right), 1, Common);
    Exit;
  end;
  Parts[0] := Pointer(Left);
  Parts[1] := Pointer(Right);
  AnsiStringConcatMany(Dest, PRawByteString(@Parts), 2, CodePage);
end;

function GrowsInPlace(S: Pointer; CodePage: TSystemCodePage): Boolean; inline;
begin
  Result := IsSoleOwner(S) and (StringHeader(S)^.CodePage = CodePage);
end;

procedure AnsiStringAppend(var Dest: RawByteString; const Tail: RawByteString; CodePage: TSystemCodePage);
begin
  if (Pointer(Tail) <> nil) and GrowsInPlace(Pointer(Dest), CodePageForNew(CodePage))
    and SameCodePage(Pointer(Dest), Pointer(Tail)) then
    AppendToSoleOwner(Pointer(Dest), Pointer(Tail), 1)
  else if (Pointer(Dest) = nil) and (Pointer(Tail) <> nil)
    and (ActualCodePage(Pointer(Tail)) = CodePageForNew(CodePage)) then
    Pointer(Dest) := NewStringOf(Pointer(Tail), Length(Tail), 1, CodePageForNew(CodePage))
  else
    AnsiStringConcat(Dest, Dest, Tail, CodePage);
end;

procedure ConcatChar(var Dest: RawByteString; Tail: Char; CodePage: TSystemCodePage); noinline;
var
  Literal: record
    Header: TStringHeader;
    Characters: array[0..1] of Char;
  end;
begin
  Literal.Header.CodePage := CodePageForNew(CodePage);
  Literal.Header.References := -1;
  Literal.Characters[0] := Tail;
  EndStringAt(@Literal.Characters, 1, 1);
  AnsiStringConcat(Dest, Dest, RawByteString(Pointer(@Literal.Characters)), CodePage);
end;

procedure AnsiStringAppendChar(var Dest: RawByteString; Tail: Char; CodePage: TSystemCodePage);
begin
  if GrowsInPlace(Pointer(Dest), CodePageForNew(CodePage)) then
    PChar(ExtendString(Pointer(Dest), 1, 1))^ := Tail
  else
    ConcatChar(Dest, Tail, CodePage);
end;

{ ---- Comparison ---- }

{ Orders the first Count bytes of two strings. Characters start at a whole word, so the word that
  holds the last of them can be read whole. That is quicker than a call while strings are short. }
function ComparePrefixes(Left, Right: PByte; Count: SizeInt): SizeInt; inline;
{$ifdef CPU64}
const
  Short = 32;
var
  Offset: SizeInt;
  Difference: QWord;
begin
  Offset := 0;
  repeat
    Difference := PQWord(Left + Offset)^ xor PQWord(Right + Offset)^;
    if Difference <> 0 then
    begin
      Inc(Offset, BsfQWord(Difference) div 8);
      if Offset >= Count then
        Exit(0);
      Exit(SizeInt(Left[Offset]) - Right[Offset]);
    end;
    Inc(Offset, SizeOf(QWord));
    if Offset >= Count then
      Exit(0);
  until Count > Short;
  Result := PlatformCompare(Left, Right, Count);
end;
{$else}
begin
  Result := CompareByte(Left^, Right^, Count);
end;
{$endif}

function HaveSameBytes(Left, Right: Pointer; Count: SizeInt): Boolean; noinline;
begin
  Result := ComparePrefixes(Left, Right, Count) = 0;
end;

function CompareBytesOf(Left, Right: Pointer): SizeInt; inline;
begin
  Result := CompareRuns(Left, CountedLength(Left), Right, CountedLength(Right));
end;

function CompareAsUtf8(const Left, Right: RawByteString): SizeInt; noinline;
var
  First, Second: RawByteString;
begin
  First := InCodePage(Left, CP_UTF8);
  Second := InCodePage(Right, CP_UTF8);
  Result := CompareBytesOf(Pointer(First), Pointer(Second));
end;

function AnsiStringCompare(const Left, Right: RawByteString): SizeInt; noinline;
begin
  if (Pointer(Left) = nil) or (Pointer(Right) = nil) then
    Exit(Length(Left) - Length(Right));
  if Rarely(not SameCodePage(Pointer(Left), Pointer(Right))) then
    Exit(CompareAsUtf8(Left, Right));
  Result := ComparePrefixes(Pointer(Left), Pointer(Right), Smaller(Length(Left), Length(Right)));
  if Result = 0 then
    Result := Length(Left) - Length(Right);
end;

function AnsiStringEqual(const Left, Right: RawByteString): Boolean;
begin
  if Pointer(Left) = Pointer(Right) then
    Exit(True);
  if (Pointer(Left) = nil) or (Pointer(Right) = nil) then
    Exit(Length(Left) = Length(Right));
  if Rarely(not SameCodePage(Pointer(Left), Pointer(Right))) then
    Exit(CompareAsUtf8(Left, Right) = 0);
  Result := (Length(Left) = Length(Right)) and HaveSameBytes(Pointer(Left), Pointer(Right), Length(Left));
end;

{ ---- Editing ---- }

procedure AnsiStringCopy(var Dest: RawByteString; const Source: RawByteString; Index, Count: SizeInt);
begin
  CopyString(Pointer(Dest), Pointer(Source), Index, Count, 1);
end;

{ As in Free Pascal, the bytes go in as they are, whatever their code page. }
procedure AnsiStringInsert(const Source: RawByteString; var S: RawByteString; Index: SizeInt);
begin
  InsertString(Pointer(Source), Pointer(S), Index, 1);
end;

procedure AnsiStringDelete(var S: RawByteString; Index, Count: SizeInt);
begin
  DeleteString(Pointer(S), Index, Count, 1);
end;

function UpCase(const S: AnsiString): AnsiString;
begin
  AnsiStringFromCharArray(RawByteString(Result), Pointer(S), Length(S), False, CP_ACP);
  UpCaseRun(Pointer(Result), Length(Result));
end;

function LowerCase(const S: AnsiString): AnsiString;
begin
  AnsiStringFromCharArray(RawByteString(Result), Pointer(S), Length(S), False, CP_ACP);
  LowerCaseRun(Pointer(Result), Length(Result));
end;
