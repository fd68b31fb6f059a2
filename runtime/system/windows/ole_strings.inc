{ WideString as a BSTR. An operation makes a new string, and only then frees the former one,
  which may be among its sources. }

function WinSysAllocStringLen(Source: PWideChar; Count: LongWord): PWideChar; stdcall;
  external 'oleaut32.dll' name 'SysAllocStringLen';
procedure WinSysFreeString(S: Pointer); stdcall; external 'oleaut32.dll' name 'SysFreeString';

{ Without a source, the characters are left unset. }
function AllocateOleString(Source: PWideChar; Count: SizeInt): PWideChar;
begin
  Result := nil;
  if Count < High(LongInt) then
    Result := WinSysAllocStringLen(Source, Count);
  if Result = nil then
    FailWithCode(203);
end;

function NewOleString(Source: PWideChar; Count: SizeInt): PWideChar;
begin
  if Count <= 0 then
    Exit(nil);
  Result := AllocateOleString(Source, Count);
end;

{ ---- Ownership ---- }

procedure OleStringRetain(var S: Pointer);
begin
  S := NewOleString(S, Length(WideString(S)));
end;

procedure OleStringRelease(S: Pointer);
begin
  if S <> nil then
    WinSysFreeString(S);
end;

{ Dest becomes the owner of Value. }
procedure StoreOleString(var Dest: WideString; Value: Pointer);
var
  Former: Pointer;
begin
  Former := Pointer(Dest);
  Pointer(Dest) := Value;
  OleStringRelease(Former);
end;

procedure OleStringClear(var S: Pointer);
begin
  StoreOleString(WideString(S), nil);
end;

procedure OleStringAssign(var Dest: Pointer; Source: Pointer);
begin
  { Text of the same length stays in its place, so a const parameter that points there stays good. }
  if (Source <> nil) and (Length(WideString(Dest)) = Length(WideString(Source))) and (Dest <> nil) then
    Move(Source^, Dest^, Length(WideString(Source)) * WideWidth)
  else
    StoreOleString(WideString(Dest), NewOleString(Source, Length(WideString(Source))));
end;

procedure OleStringsRetain(Places: PPointer);
begin
  while Places^ <> nil do
  begin
    OleStringRetain(PPointer(Places^)^);
    Inc(Places);
  end;
end;

procedure OleStringsClear(Places: PPointer);
begin
  while Places^ <> nil do
  begin
    OleStringClear(PPointer(Places^)^);
    Inc(Places);
  end;
end;

{ Every BSTR has one owner already. }
procedure UniqueString(var S: WideString);
begin
end;

{ ---- Reading ---- }

procedure OleStringCheckIndex(const S: WideString; Index: SizeInt);
begin
  if SizeUInt(Index - 1) >= SizeUInt(Length(S)) then
    FailRangeCheck;
end;

function OleStringEqual(const Left, Right: WideString): Boolean;
begin
  Result := (Length(Left) = Length(Right)) and (OleStringCompare(Left, Right) = 0);
end;

function OleStringCompare(const Left, Right: WideString): SizeInt;
begin
  Result := CompareWord(Pointer(Left)^, Pointer(Right)^, Smaller(Length(Left), Length(Right)));
  if Result = 0 then
    Result := Length(Left) - Length(Right);
end;

function OleStringPart(const Source: WideString; Index, Count: SizeInt): WideString;
begin
  Count := ClipRange(Index, Count, Length(Source));
  StoreOleString(Result, NewOleString(PWideChar(Source) + Index - 1, Count));
end;

function Pos(const Substr, S: WideString; Offset: SizeInt): SizeInt;
begin
  Result := FindRun(Pointer(Substr), Length(Substr), Pointer(S), Length(S), Offset, WideWidth);
end;

function Pos(C: WideChar; const S: WideString; Offset: SizeInt): SizeInt;
begin
  Result := FindRun(@C, 1, Pointer(S), Length(S), Offset, WideWidth);
end;

function Pos(C: Char; const S: WideString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(WideChar(C), S, Offset);
end;

function Pos(const Substr: ShortString; const S: WideString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(WideString(Substr), S, Offset);
end;

function Pos(const Substr: RawByteString; const S: WideString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(WideString(Substr), S, Offset);
end;

function Pos(const Substr: WideString; const S: RawByteString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(Substr, WideString(S), Offset);
end;

{ ---- Editing ---- }

{ Puts Added characters in place of the Removed ones that follow the first Kept. }
procedure SpliceOleString(var S: WideString; Kept, Removed: SizeInt; Source: PWideChar; Added: SizeInt);
var
  Rest: SizeInt;
  Spliced: PWideChar;
begin
  Rest := Length(S) - Kept - Removed;
  Spliced := NewOleString(nil, Kept + Added + Rest);
  Move(Pointer(S)^, Spliced^, Kept * WideWidth);
  Move(Source^, Spliced[Kept], Added * WideWidth);
  Move(PWideChar(S)[Kept + Removed], Spliced[Kept + Added], Rest * WideWidth);
  StoreOleString(S, Spliced);
end;

procedure OleStringSetLength(var S: WideString; NewLength: SizeInt);
var
  Resized: PWideChar;
begin
  if (NewLength = Length(S)) and (NewLength > 0) then
    Exit;
  Resized := NewOleString(nil, NewLength);
  if Resized <> nil then
    Move(Pointer(S)^, Resized^, Smaller(NewLength, Length(S)) * WideWidth);
  StoreOleString(S, Resized);
end;

procedure OleStringConcatMany(var Dest: WideString; Parts: PWideString; Count: SizeInt);
var
  I, Total: SizeInt;
  Joined: PWideChar;
begin
  Total := 0;
  for I := 0 to Count - 1 do
    Inc(Total, Length(Parts[I]));
  Joined := NewOleString(nil, Total);
  Total := 0;
  for I := 0 to Count - 1 do
  begin
    Move(Pointer(Parts[I])^, Joined[Total], Length(Parts[I]) * WideWidth);
    Inc(Total, Length(Parts[I]));
  end;
  StoreOleString(Dest, Joined);
end;

procedure OleStringConcat(var Dest: WideString; const Left, Right: WideString);
var
  Parts: array[0..1] of Pointer;
begin
  Parts[0] := Pointer(Left);
  Parts[1] := Pointer(Right);
  OleStringConcatMany(Dest, PWideString(@Parts), 2);
end;

procedure OleStringAppend(var Dest: WideString; const Tail: WideString);
begin
  OleStringInsert(Tail, Dest, High(SizeInt));
end;

procedure OleStringAppendChar(var Dest: WideString; Tail: WideChar);
begin
  SpliceOleString(Dest, Length(Dest), 0, @Tail, 1);
end;

procedure OleStringInsert(const Source: WideString; var S: WideString; Index: SizeInt);
begin
  if Source <> '' then
    SpliceOleString(S, InsertionOffset(Index, Length(S)), 0, PWideChar(Source), Length(Source));
end;

procedure OleStringDelete(var S: WideString; Index, Count: SizeInt);
begin
  if (Index < 1) or (Index > Length(S)) or (Count <= 0) then
    Exit;
  Count := ClipRange(Index, Count, Length(S));
  SpliceOleString(S, Index - 1, Count, nil, 0);
end;

function UpCase(const S: WideString): WideString;
begin
  Result := WideStringManager.UpperWideStringProc(S);
end;

{ ---- Conversions ---- }

procedure UnicodeStringFromOleString(var Dest: UnicodeString; const Source: WideString);
begin
  StoreWide(Dest, Pointer(Source), Length(Source));
end;

procedure OleStringFromUnicodeString(var Dest: WideString; const Source: UnicodeString);
begin
  StoreOleString(Dest, NewOleString(Pointer(Source), Length(Source)));
end;

procedure OleStringFromCharArray(var Dest: WideString; Source: PChar; Count: SizeInt; ZeroBased: Boolean);
var
  Decoded: UnicodeString;
begin
  UnicodeStringFromCharArray(Decoded, Source, Count, ZeroBased);
  Dest := Decoded;
end;

procedure OleStringFromWideCharArray(var Dest: WideString; Source: PWideChar; Count: SizeInt; ZeroBased: Boolean);
begin
  StoreOleString(Dest, NewOleString(Source, WideCharArrayLength(Source, Count, ZeroBased)));
end;

function UTF8Encode(const S: WideString): RawByteString;
begin
  Result := UTF8Encode(UnicodeString(S));
end;

function OleStrToString(Source: PWideChar): UnicodeString;
begin
  OleStrToStrVar(Source, Result);
end;

procedure OleStrToStrVar(Source: PWideChar; var Dest: UnicodeString);
begin
  Dest := WideString(Pointer(Source));
end;

procedure OleStrToStrVar(Source: PWideChar; var Dest: AnsiString);
begin
  Dest := AnsiString(WideString(Pointer(Source)));
end;

function StringToOleStr(const Source: AnsiString): PWideChar;
begin
  Result := StringToOleStr(UnicodeString(Source));
end;

function StringToOleStr(const Source: UnicodeString): PWideChar;
begin
  Result := AllocateOleString(Pointer(Source), Length(Source));
end;
