{ Pos. A search that starts outside the string, or is for nothing, gives zero.
  AnsiStrings are searched as bytes, whatever their code pages. }

function FindChar(Wanted: Pointer; Run: Pointer; Count, Width: SizeInt): SizeInt; inline;
begin
  if Width = 1 then
    Result := IndexByte(Run^, Count, PByte(Wanted)^)
  else
    Result := IndexWord(Run^, Count, PWord(Wanted)^);
end;

function FindRun(Wanted: Pointer; WantedCount: SizeInt; Run: Pointer; Count, Offset, Width: SizeInt): SizeInt; inline;
var
  LastStart, Skipped: SizeInt;
begin
  if (WantedCount = 0) or (Offset < 1) then
    Exit(0);
  LastStart := Count - WantedCount + 1;
  Result := Offset;
  while Result <= LastStart do
  begin
    Skipped := FindChar(Wanted, Run + (Result - 1) * Width, LastStart - Result + 1, Width);
    if Skipped < 0 then
      Break;
    Inc(Result, Skipped);
    if CompareByte((Wanted + Width)^, (Run + Result * Width)^, (WantedCount - 1) * Width) = 0 then
      Exit;
    Inc(Result);
  end;
  Result := 0;
end;

function Pos(C: Char; const S: ShortString; Offset: SizeInt): SizeInt;
begin
  Result := FindRun(@C, 1, @S[1], Length(S), Offset, 1);
end;

function Pos(const Substr: ShortString; C: Char; Offset: SizeInt): SizeInt;
begin
  Result := Ord((Length(Substr) = 1) and (Substr[1] = C) and (Offset = 1));
end;

function Pos(const Substr, S: ShortString; Offset: SizeInt): SizeInt;
begin
  Result := FindRun(@Substr[1], Length(Substr), @S[1], Length(S), Offset, 1);
end;

function Pos(C: AnsiChar; const S: RawByteString; Offset: SizeInt): SizeInt;
begin
  Result := FindRun(@C, 1, Pointer(S), Length(S), Offset, 1);
end;

function Pos(const Substr: ShortString; const S: RawByteString; Offset: SizeInt): SizeInt;
begin
  Result := FindRun(@Substr[1], Length(Substr), Pointer(S), Length(S), Offset, 1);
end;

function Pos(const Substr, S: RawByteString; Offset: SizeInt): SizeInt;
begin
  Result := FindRun(Pointer(Substr), Length(Substr), Pointer(S), Length(S), Offset, 1);
end;

function Pos(C: UnicodeChar; const S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := FindRun(@C, 1, Pointer(S), Length(S), Offset, WideWidth);
end;

function Pos(const Substr, S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := FindRun(Pointer(Substr), Length(Substr), Pointer(S), Length(S), Offset, WideWidth);
end;

function Pos(C: Char; const S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(WideCharFromChar(C), S, Offset);
end;

function Pos(C: UnicodeChar; const S: RawByteString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(C, UnicodeString(S), Offset);
end;

function Pos(const Substr: ShortString; const S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(UnicodeString(Substr), S, Offset);
end;

function Pos(const Substr: RawByteString; const S: UnicodeString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(UnicodeString(Substr), S, Offset);
end;

function Pos(const Substr: UnicodeString; const S: RawByteString; Offset: SizeInt): SizeInt;
begin
  Result := Pos(Substr, UnicodeString(S), Offset);
end;
