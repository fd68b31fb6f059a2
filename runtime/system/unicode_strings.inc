{ UnicodeString: counted UTF-16. Except on Windows, it is also WideString. }

const
  WideWidth = SizeOf(WideChar);

function UnicodeStringUnique(var S: UnicodeString): Pointer;
begin
  Result := MakeUnique(Pointer(S), WideWidth);
end;

procedure UniqueString(var S: UnicodeString);
begin
  UnicodeStringUnique(S);
end;

procedure UnicodeStringSetLength(var S: UnicodeString; NewLength: SizeInt);
begin
  ResizeString(Pointer(S), NewLength, WideWidth, DefaultUnicodeCodePage);
end;

function StringCodePage(const S: UnicodeString): TSystemCodePage;
begin
  if Pointer(S) = nil then
    Result := DefaultUnicodeCodePage
  else
    Result := StringHeader(Pointer(S))^.CodePage;
end;

function StringElementSize(const S: UnicodeString): Word;
begin
  Result := WideWidth;
end;

function StringRefCount(const S: UnicodeString): SizeInt;
begin
  Result := ReferenceCountOf(Pointer(S));
end;

procedure UnicodeStringConcatMany(var Dest: UnicodeString; Parts: PUnicodeString; Count: SizeInt);
begin
  JoinStrings(Pointer(Dest), PPointer(Parts), Count, WideWidth, DefaultUnicodeCodePage);
end;

procedure UnicodeStringConcat(var Dest: UnicodeString; const Left, Right: UnicodeString);
var
  Parts: array[0..1] of Pointer;
begin
  Parts[0] := Pointer(Left);
  Parts[1] := Pointer(Right);
  UnicodeStringConcatMany(Dest, PUnicodeString(@Parts), 2);
end;

procedure UnicodeStringAppend(var Dest: UnicodeString; const Tail: UnicodeString);
begin
  if (Pointer(Tail) <> nil) and IsSoleOwner(Pointer(Dest)) then
    AppendToSoleOwner(Pointer(Dest), Pointer(Tail), WideWidth)
  else
    UnicodeStringConcat(Dest, Dest, Tail);
end;

procedure UnicodeStringAppendChar(var Dest: UnicodeString; Tail: WideChar);
begin
  if IsSoleOwner(Pointer(Dest)) then
    ExtendString(Pointer(Dest), 1, WideWidth)
  else
    UnicodeStringSetLength(Dest, Length(Dest) + 1);
  PWideChar(Pointer(Dest))[Length(Dest) - 1] := Tail;
end;

function UnicodeStringEqual(const Left, Right: UnicodeString): Boolean;
begin
  Result := (Pointer(Left) = Pointer(Right)) or ((Length(Left) = Length(Right))
    and (CompareByte(Pointer(Left)^, Pointer(Right)^, Length(Left) * WideWidth) = 0));
end;

function UnicodeStringCompare(const Left, Right: UnicodeString): SizeInt;
begin
  Result := CompareWord(Pointer(Left)^, Pointer(Right)^, Smaller(Length(Left), Length(Right)));
  if Result = 0 then
    Result := Length(Left) - Length(Right);
end;

procedure UnicodeStringCopy(var Dest: UnicodeString; const Source: UnicodeString; Index, Count: SizeInt);
begin
  CopyString(Pointer(Dest), Pointer(Source), Index, Count, WideWidth);
end;

procedure UnicodeStringInsert(const Source: UnicodeString; var S: UnicodeString; Index: SizeInt);
begin
  InsertString(Pointer(Source), Pointer(S), Index, WideWidth);
end;

procedure UnicodeStringDelete(var S: UnicodeString; Index, Count: SizeInt);
begin
  DeleteString(Pointer(S), Index, Count, WideWidth);
end;

function UpCase(const S: UnicodeString): UnicodeString;
begin
  Result := WideStringManager.UpperUnicodeStringProc(S);
end;

function UpCase(C: UnicodeChar): UnicodeChar;
begin
  if Ord(C) < 128 then
    Exit(UnicodeChar(Ord(UpCase(Chr(Ord(C))))));
  Result := UpCase(UnicodeString(C))[1];
end;

function LowerCase(const S: UnicodeString): UnicodeString;
begin
  Result := WideStringManager.LowerUnicodeStringProc(S);
end;

function LowerCase(C: UnicodeChar): UnicodeChar;
begin
  Result := LowerCase(UnicodeString(C))[1];
end;

{ ---- To and from buffers of wide characters ---- }

function WideCharToString(S: PWideChar): UnicodeString;
begin
  UnicodeStringFromPWideChar(Result, S);
end;

function WideCharLenToString(S: PWideChar; Len: SizeInt): UnicodeString;
begin
  SetString(Result, S, Len);
end;

procedure WideCharToStrVar(S: PWideChar; out Dest: UnicodeString);
begin
  UnicodeStringFromPWideChar(Dest, S);
end;

procedure WideCharToStrVar(S: PWideChar; out Dest: AnsiString);
begin
  AnsiStringFromPWideChar(RawByteString(Dest), S, CP_ACP);
end;

procedure WideCharLenToStrVar(Src: PWideChar; Len: SizeInt; out Dest: UnicodeString);
begin
  SetString(Dest, Src, Len);
end;

procedure WideCharLenToStrVar(Src: PWideChar; Len: SizeInt; out Dest: AnsiString);
begin
  AnsiStringFromWideCharArray(RawByteString(Dest), Src, Len, False, CP_ACP);
end;

function StringToWideChar(const Src: RawByteString; Dest: PWideChar; DestSize: SizeInt): PWideChar;
var
  Wide: UnicodeString;
  Count: SizeInt;
begin
  Result := Dest;
  if DestSize <= 0 then
    Exit;
  UnicodeStringFromAnsiString(Wide, Src);
  Count := Smaller(Length(Wide), DestSize - 1);
  Move(Pointer(Wide)^, Dest^, Count * WideWidth);
  Dest[Count] := #0;
end;

function UnicodeCharToString(S: PUnicodeChar): UnicodeString;
begin
  Result := WideCharToString(S);
end;

function UnicodeCharLenToString(S: PUnicodeChar; Len: SizeInt): UnicodeString;
begin
  Result := WideCharLenToString(S, Len);
end;

procedure UnicodeCharToStrVar(S: PUnicodeChar; out Dest: AnsiString);
begin
  WideCharToStrVar(S, Dest);
end;

procedure UnicodeCharLenToStrVar(Src: PUnicodeChar; Len: SizeInt; out Dest: UnicodeString);
begin
  WideCharLenToStrVar(Src, Len, Dest);
end;

procedure UnicodeCharLenToStrVar(Src: PUnicodeChar; Len: SizeInt; out Dest: AnsiString);
begin
  WideCharLenToStrVar(Src, Len, Dest);
end;

function StringToUnicodeChar(const Src: RawByteString; Dest: PUnicodeChar; DestSize: SizeInt): PUnicodeChar;
begin
  Result := StringToWideChar(Src, Dest, DestSize);
end;

{$if FPC_FULLVERSION >= 30203}
function StringOfChar(C: UnicodeChar; Count: SizeInt): UnicodeString;
begin
  Result := '';
  SetLength(Result, Count);
  FillWord(Pointer(Result)^, Length(Result), Ord(C));
end;
{$endif}
