{ What AnsiString and UnicodeString have in common: the header, sharing, and
  editing. Strings are plain pointers here, so nothing is counted behind the
  code's back. Width is the size of a character. }

const
  EmptyCharacters: WideChar = #0;
  { Below this length no size overflows, and no longer string fits in memory. }
  MaxStringLength = High(SizeInt) div 2 - 4096;

function StringHeader(S: Pointer): PStringHeader; inline;
begin
  Result := PStringHeader(S) - 1;
end;

function CountedLength(S: Pointer): SizeInt; inline;
begin
  if S = nil then
    Result := 0
  else
    Result := StringHeader(S)^.Length;
end;

function StringBlockSize(Count, Width: SizeInt): SizeUInt; inline;
begin
  if Count > MaxStringLength then
    FailWithCode(203);
  Result := SizeOf(TStringHeader) + (Count + 1) * Width;
end;

procedure EndStringAt(S: Pointer; Count, Width: SizeInt); inline;
begin
  StringHeader(S)^.Length := Count;
  if Width = 1 then
    PChar(S)[Count] := #0
  else
    PWideChar(S)[Count] := #0;
end;

{ Count is positive. The characters are left unset. }
function NewString(Count, Width: SizeInt; CodePage: TSystemCodePage): Pointer; inline;
var
  Header: PStringHeader;
begin
  Header := HeapAllocate(StringBlockSize(Count, Width));
  Header^.CodePage := CodePage;
  Header^.ElementSize := Width;
  Header^.References := 1;
  Result := Header + 1;
  EndStringAt(Result, Count, Width);
end;

function NewStringOf(Source: Pointer; Count, Width: SizeInt; CodePage: TSystemCodePage): Pointer;
begin
  if Count <= 0 then
    Exit(nil);
  Result := NewString(Count, Width, CodePage);
  if Source <> nil then
    MoveBytes(Source^, Result^, Count * Width);
end;

{ ---- Sharing ---- }

{$if SizeOf(TStringReferences) < SizeOf(SizeInt)}
procedure IncrementCount(var Count: TStringReferences); inline;
begin
  if Rarely(PlatformHasOtherThreads) then
    AtomicAdd(Count, 1)
  else
    Inc(Count);
end;

function DecrementCount(var Count: TStringReferences): Boolean; inline;
begin
  if PlatformHasOtherThreads then
    Exit(AtomicAdd(Count, -1) = 1);
  Dec(Count);
  Result := Count = 0;
end;
{$endif}

procedure StringRetain(S: Pointer);
begin
  if (S <> nil) and (StringHeader(S)^.References > 0) then
    IncrementCount(StringHeader(S)^.References);
end;

procedure DropStringReference(Header: PStringHeader); noinline;
begin
  { The only owner has nobody to race with. }
  if (Header^.References = 1) or ((Header^.References > 0) and DecrementCount(Header^.References)) then
    HeapFree(Header);
end;

procedure StringRelease(S: Pointer);
begin
  if S <> nil then
    DropStringReference(StringHeader(S));
end;

{ Dest takes over the caller's reference to Value. }
procedure StoreString(var Dest: Pointer; Value: Pointer); inline;
var
  Former: Pointer;
begin
  Former := Dest;
  Dest := Value;
  StringRelease(Former);
end;

procedure StringClear(var S: Pointer);
begin
  StoreString(S, nil);
end;

procedure StringAssign(var Dest: Pointer; Source: Pointer);
begin
  StringRetain(Source);
  StoreString(Dest, Source);
end;

function IsSoleOwner(S: Pointer): Boolean; inline;
begin
  Result := (S <> nil) and (StringHeader(S)^.References = 1);
end;

procedure Unshare(var S: Pointer; Width: SizeInt); noinline;
begin
  if S <> nil then
    StoreString(S, NewStringOf(S, StringHeader(S)^.Length, Width, StringHeader(S)^.CodePage));
end;

function MakeUnique(var S: Pointer; Width: SizeInt): Pointer; inline;
begin
  if Rarely(not IsSoleOwner(S)) then
    Unshare(S, Width);
  Result := S;
end;

{ ---- Reading ---- }

procedure StringCheckIndex(S: Pointer; Index: SizeInt);
begin
  if SizeUInt(Index - 1) >= SizeUInt(CountedLength(S)) then
    FailRangeCheck;
end;

function StringCharacters(S: Pointer): Pointer;
begin
  Result := S;
  if Result = nil then
    Result := @EmptyCharacters;
end;

function ReferenceCountOf(S: Pointer): SizeInt;
begin
  if S = nil then
    Result := 0
  else
    Result := StringHeader(S)^.References;
end;

{ Fits Copy's range to a string of Available characters, and returns its length. }
function ClipRange(var Index: SizeInt; Count, Available: SizeInt): SizeInt; inline;
begin
  if Index < 1 then
    Index := 1;
  Result := Smaller(Count, Available - Index + 1);
  if Result < 0 then
    Result := 0;
end;

{ The number of characters before the place where Insert puts its text. }
function InsertionOffset(Index, Available: SizeInt): SizeInt; inline;
begin
  if Index < 1 then
    Result := 0
  else
    Result := Smaller(Index - 1, Available);
end;

{ ---- Editing ---- }

procedure ReallocateString(var S: Pointer; Size: SizeUInt); noinline;
var
  Block: Pointer;
begin
  Block := StringHeader(S);
  S := PStringHeader(HeapResize(Block, Size)) + 1;
end;

{ CodePage is for a string that was empty. }
procedure ResizeString(var S: Pointer; Count, Width: SizeInt; CodePage: TSystemCodePage);
var
  Size, Capacity: SizeUInt;
  Resized: Pointer;
begin
  if Count <= 0 then
    StringClear(S)
  else if IsSoleOwner(S) then
  begin
    Size := StringBlockSize(Count, Width);
    Capacity := MemSize(StringHeader(S));
    if (Size > Capacity) or (Size + 64 < Capacity div 2) then
      ReallocateString(S, Size);
    EndStringAt(S, Count, Width);
  end
  else
  begin
    if S <> nil then
      CodePage := StringHeader(S)^.CodePage;
    Resized := NewString(Count, Width, CodePage);
    Move(S^, Resized^, Smaller(Count, CountedLength(S)) * Width);
    StoreString(S, Resized);
  end;
end;

{ Lengthens a string that has one owner, and returns where the new characters go.
  It takes spare room, so that appending in a loop is linear in time. }
function ExtendString(var S: Pointer; Extra, Width: SizeInt): Pointer; inline;
var
  Former: SizeInt;
  Size: SizeUInt;
begin
  Former := StringHeader(S)^.Length;
  Size := StringBlockSize(Former + Extra, Width);
  if Rarely(Size > MemSize(StringHeader(S))) then
    ReallocateString(S, Size + SizeUInt(Former * Width) div 2);
  EndStringAt(S, Former + Extra, Width);
  Result := S + Former * Width;
end;

procedure AppendToSoleOwner(var S: Pointer; Tail: Pointer; Width: SizeInt); inline;
var
  Count: SizeInt;
  Doubling: Boolean;
  Room: Pointer;
begin
  Count := StringHeader(Tail)^.Length;
  Doubling := Tail = S;
  Room := ExtendString(S, Count, Width);
  if Doubling then
    Tail := S;
  MoveBytes(Tail^, Room^, Count * Width);
end;

procedure CopyParts(Room: Pointer; Parts: PPointer; Count, Width: SizeInt); inline;
var
  I, Size: SizeInt;
begin
  for I := 0 to Count - 1 do
  begin
    Size := CountedLength(Parts[I]) * Width;
    Move(Parts[I]^, Room^, Size);
    Inc(Room, Size);
  end;
end;

{ Neither is empty. }
procedure JoinPair(var Dest: Pointer; Left, Right: Pointer; Width: SizeInt; CodePage: TSystemCodePage); inline;
var
  Head, Tail: SizeInt;
  Joined: Pointer;
begin
  Head := StringHeader(Left)^.Length;
  Tail := StringHeader(Right)^.Length;
  Joined := NewString(Head + Tail, Width, CodePage);
  MoveBytes(Left^, Joined^, Head * Width);
  MoveBytes(Right^, (Joined + Head * Width)^, Tail * Width);
  StoreString(Dest, Joined);
end;

{ Joins the parts' characters as they are. }
procedure JoinStrings(var Dest: Pointer; Parts: PPointer; Count, Width: SizeInt; CodePage: TSystemCodePage);
var
  I, Extra: SizeInt;
  InPlace: Boolean;
  Joined: Pointer;
begin
  Extra := 0;
  InPlace := (Parts[0] = Dest) and IsSoleOwner(Dest);
  for I := 1 to Count - 1 do
  begin
    Inc(Extra, CountedLength(Parts[I]));
    InPlace := InPlace and (Parts[I] <> Dest);
  end;
  if InPlace then
  begin
    CopyParts(ExtendString(Dest, Extra, Width), Parts + 1, Count - 1, Width);
    StringHeader(Dest)^.CodePage := CodePage;
  end
  else if (Extra = 0) and (Parts[0] = nil) then
    StringClear(Dest)
  else
  begin
    Joined := NewString(CountedLength(Parts[0]) + Extra, Width, CodePage);
    CopyParts(Joined, Parts, Count, Width);
    StoreString(Dest, Joined);
  end;
end;

procedure CopyString(var Dest: Pointer; Source: Pointer; Index, Count, Width: SizeInt); inline;
begin
  Count := ClipRange(Index, Count, CountedLength(Source));
  if Count = 0 then
    StringClear(Dest)
  else
    StoreString(Dest, NewStringOf(Source + (Index - 1) * Width, Count, Width, StringHeader(Source)^.CodePage));
end;

procedure InsertString(Source: Pointer; var S: Pointer; Index, Width: SizeInt);
var
  Former, Extra: SizeInt;
  Place: Pointer;
begin
  if Source = nil then
    Exit;
  Former := CountedLength(S);
  Extra := CountedLength(Source);
  Index := InsertionOffset(Index, Former);
  { Source may be S itself. }
  StringRetain(Source);
  ResizeString(S, Former + Extra, Width, StringHeader(Source)^.CodePage);
  Place := S + Index * Width;
  Move(Place^, (Place + Extra * Width)^, (Former - Index) * Width);
  Move(Source^, Place^, Extra * Width);
  StringRelease(Source);
end;

procedure DeleteString(var S: Pointer; Index, Count, Width: SizeInt);
var
  Former: SizeInt;
  Place: Pointer;
begin
  Former := CountedLength(S);
  if (Index < 1) or (Index > Former) or (Count <= 0) then
    Exit;
  Count := ClipRange(Index, Count, Former);
  Place := MakeUnique(S, Width) + (Index - 1) * Width;
  Move((Place + Count * Width)^, Place^, (Former - Count - Index + 1) * Width);
  ResizeString(S, Former - Count, Width, CP_ACP);
end;
