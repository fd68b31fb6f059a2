{ ShortString: a length byte and the characters. What does not fit is cut off. }

{ Source may lie inside Dest. }
procedure StoreShort(var Dest: OpenString; Source: Pointer; Count: SizeInt); inline;
begin
  Count := Smaller(Count, High(Dest));
  Move(Source^, Dest[1], Count);
  Dest[0] := Chr(Count);
end;

procedure ShortStringAssign(var Dest: OpenString; const Source: ShortString);
begin
  StoreShort(Dest, @Source[1], Length(Source));
end;

procedure ShortStringSetLength(var S: OpenString; NewLength: SizeInt);
begin
  if NewLength < 0 then
    NewLength := 0;
  S[0] := Chr(Smaller(NewLength, High(S)));
end;

procedure ShortStringAppend(var Dest: OpenString; const Tail: ShortString);
var
  Count: SizeInt;
begin
  Count := Smaller(Length(Tail), High(Dest) - Length(Dest));
  Move(Tail[1], Dest[Length(Dest) + 1], Count);
  Dest[0] := Chr(Length(Dest) + Count);
end;

procedure ShortStringAppendChar(var Dest: OpenString; Tail: Char);
begin
  if Length(Dest) < High(Dest) then
  begin
    Inc(Dest[0]);
    Dest[Length(Dest)] := Tail;
  end;
end;

procedure ShortStringConcat(var Dest: OpenString; const Left, Right: ShortString);
var
  Head, Tail: SizeInt;
begin
  Head := Smaller(Length(Left), High(Dest));
  Tail := Smaller(Length(Right), High(Dest) - Head);
  { Right goes first, since it may be Dest. }
  Move(Right[1], Dest[Head + 1], Tail);
  Move(Left[1], Dest[1], Head);
  Dest[0] := Chr(Head + Tail);
end;

procedure ShortStringConcatMany(var Dest: OpenString; Parts: PPointer; Count: SizeInt);
var
  Joined: ShortString;
  I: SizeInt;
begin
  Joined[0] := #0;
  for I := 0 to Count - 1 do
    ShortStringAppend(Joined, PShortString(Parts[I])^);
  ShortStringAssign(Dest, Joined);
end;

{ Orders two runs of bytes. A prefix comes before the longer run. }
function CompareRuns(Left: Pointer; LeftCount: SizeInt; Right: Pointer; RightCount: SizeInt): SizeInt; inline;
begin
  Result := CompareByte(Left^, Right^, Smaller(LeftCount, RightCount));
  if Result = 0 then
    Result := LeftCount - RightCount;
end;

function ShortStringEqual(const Left, Right: ShortString): Boolean;
begin
  Result := (Left[0] = Right[0]) and (CompareByte(Left[1], Right[1], Length(Left)) = 0);
end;

function ShortStringCompare(const Left, Right: ShortString): SizeInt;
begin
  Result := CompareRuns(@Left[1], Length(Left), @Right[1], Length(Right));
end;

procedure ShortStringCopy(var Dest: OpenString; const Source: ShortString; Index, Count: SizeInt);
begin
  Count := ClipRange(Index, Count, Length(Source));
  StoreShort(Dest, @Source[Index], Count);
end;

procedure ShortStringInsert(const Source: ShortString; var S: OpenString; Index: SizeInt);
var
  Tail: ShortString;
begin
  Index := InsertionOffset(Index, Length(S));
  ShortStringCopy(Tail, S, Index + 1, Length(S));
  ShortStringConcat(Tail, Source, Tail);
  S[0] := Chr(Index);
  ShortStringAppend(S, Tail);
end;

procedure ShortStringDelete(var S: OpenString; Index, Count: SizeInt);
begin
  if (Index < 1) or (Index > Length(S)) then
    Exit;
  Count := ClipRange(Index, Count, Length(S));
  Move(S[Index + Count], S[Index], Length(S) - Count - Index + 1);
  S[0] := Chr(Length(S) - Count);
end;

function Space(Count: Byte): ShortString;
begin
  Result[0] := Chr(Count);
  FillChar(Result[1], Count, ' ');
end;

{ ---- Letter case ---- }

function UpCase(C: Char): Char;
begin
  Result := C;
  if C in ['a'..'z'] then
    Dec(Result, Ord('a') - Ord('A'));
end;

function LowerCase(C: Char): Char;
begin
  Result := C;
  if C in ['A'..'Z'] then
    Inc(Result, Ord('a') - Ord('A'));
end;

procedure UpCaseRun(Run: PChar; Count: SizeInt);
var
  I: SizeInt;
begin
  for I := 0 to Count - 1 do
    Run[I] := UpCase(Run[I]);
end;

procedure LowerCaseRun(Run: PChar; Count: SizeInt);
var
  I: SizeInt;
begin
  for I := 0 to Count - 1 do
    Run[I] := LowerCase(Run[I]);
end;

function UpCase(const S: ShortString): ShortString;
begin
  Result := S;
  UpCaseRun(@Result[1], Length(Result));
end;

function LowerCase(const S: ShortString): ShortString;
begin
  Result := S;
  LowerCaseRun(@Result[1], Length(Result));
end;

function ShortCompareText(const S1, S2: ShortString): SizeInt;
var
  I: SizeInt;
begin
  for I := 1 to Smaller(Length(S1), Length(S2)) do
    if UpCase(S1[I]) <> UpCase(S2[I]) then
      Exit(SizeInt(Ord(UpCase(S1[I]))) - Ord(UpCase(S2[I])));
  Result := SizeInt(Length(S1)) - Length(S2);
end;
