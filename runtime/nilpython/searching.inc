{ Comparing, searching and trimming. UTF-8 sorts as its code points do. }

function SameBlock(Left, Right: PByte; Count: SizeInt): Boolean; inline;
begin
  if Count > 16 then
    Result := CompareByte(Left^, Right^, Count) = 0
  else if Count >= 8 then
    Result := (Unaligned(PQWord(Left)^) = Unaligned(PQWord(Right)^)) and
      (Unaligned(PQWord(Left + Count - 8)^) = Unaligned(PQWord(Right + Count - 8)^))
  else if Count >= 4 then
    Result := (Unaligned(PLongWord(Left)^) = Unaligned(PLongWord(Right)^)) and
      (Unaligned(PLongWord(Left + Count - 4)^) = Unaligned(PLongWord(Right + Count - 4)^))
  else
    Result := (Count = 0) or (Left[0] = Right[0]) and (Left[Count shr 1] = Right[Count shr 1]) and
      (Left[Count - 1] = Right[Count - 1]);
end;

function SameText(const Left, Right: string): Boolean;
begin
  Result := (Length(Left) = Length(Right)) and SameBlock(Bytes(Left), Bytes(Right), Length(Left));
end;

{ The first seven bytes, as a number. }
function RankOfText(const Text: string): Int64;
var
  Offset: SizeInt;
begin
  Result := 0;
  for Offset := 0 to 6 do
  begin
    Result := Result shl 8;
    if Offset < Length(Text) then
      Inc(Result, Bytes(Text)[Offset]);
  end;
end;

function OrderOfTexts(const Left, Right: string): Int64;
var
  Common, Alike, Offset: SizeInt;
begin
  Common := Length(Left);
  if Length(Right) < Common then
    Common := Length(Right);
  Alike := 0;
  while (Alike + 4 <= Common) and SameBlock(Bytes(Left) + Alike, Bytes(Right) + Alike, 4) do
    Inc(Alike, 4);
  for Offset := Alike to Common - 1 do
    if Bytes(Left)[Offset] <> Bytes(Right)[Offset] then
      Exit(SizeInt(Bytes(Left)[Offset]) - Bytes(Right)[Offset]);
  Result := Length(Left) - Length(Right);
end;

function HasBytesAt(const Text, Part: string; Offset: Int64): Boolean;
begin
  Result := (Offset >= 0) and (Offset + Length(Part) <= Length(Text)) and
    SameBlock(Bytes(Text) + Offset, Bytes(Part), Length(Part));
end;

{ A bit in each of eight bytes that equals Wanted, and perhaps in some after it. }
function MarkBytes(Source: PByte; Wanted: Byte): QWord; inline;
const
  Ones = QWord($0101010101010101);
begin
  Result := Unaligned(PQWord(Source)^) xor Wanted * Ones;
  Result := (Result - Ones) and not Result and (Ones shl 7);
end;

{ Tries eight places at once, by the first and last bytes of Part. }
function FindBytes(const Text, Part: string; Offset: Int64): Int64;
var
  Position, Last: SizeInt;
  Marks: QWord;
begin
  if Part = '' then
    Exit(Offset);
  Last := Length(Part) - 1;
  while Offset + Last + 8 <= Length(Text) do
  begin
    Marks := MarkBytes(Bytes(Text) + Offset, Bytes(Part)^) and
      MarkBytes(Bytes(Text) + Offset + Last, Bytes(Part)[Last]);
    while Marks <> 0 do
    begin
      Position := Offset + BsfQWord(Marks) shr 3;
      if SameBlock(Bytes(Text) + Position, Bytes(Part), Length(Part)) then
        Exit(Position);
      Marks := Marks and (Marks - 1);
    end;
    Inc(Offset, 8);
  end;
  for Position := Offset to Length(Text) - Length(Part) do
    if (Bytes(Text)[Position] = Bytes(Part)^) and
      SameBlock(Bytes(Text) + Position, Bytes(Part), Length(Part)) then
      Exit(Position);
  Result := -1;
end;

function ReplaceText(const Text, Old, New: string; Limit: Int64): string;
var
  Count, Start, Found, Size: Int64;
  Target: PByte;
begin
  Count := 0;
  Found := FindBytes(Text, Old, 0);
  while (Found >= 0) and (Count <> Limit) do
  begin
    Inc(Count);
    Found := FindBytes(Text, Old, Found + Length(Old));
  end;
  if Count = 0 then
    Exit(Text);
  Size := Length(Text) - Count * Length(Old) + SizeProduct(Length(New), Count);
  if Size = 0 then
    Exit('');
  Target := Allocate(Result, Size, IsKnownAscii(Text) and IsKnownAscii(New));
  Start := 0;
  while Count > 0 do
  begin
    Found := FindBytes(Text, Old, Start);
    CopyBlock(Bytes(Text) + Start, Target, Found - Start);
    Inc(Target, Found - Start);
    Put(Target, New);
    Start := Found + Length(Old);
    Dec(Count);
  end;
  CopyBlock(Bytes(Text) + Start, Target, Length(Text) - Start);
end;

function FindText(const Text, Part: string; Start, Stop: Int64; Backward: Boolean): Int64;
var
  First, Last: SizeInt;
begin
  First := OffsetOfIndex(Text, Start);
  Last := OffsetOfIndex(Text, Stop) - Length(Part);
  if (First = Length(Text)) and (Start > CountCharacters(Text)) then
    Exit(-1);
  if Backward then
  begin
    Result := Last;
    while (Result >= First) and not HasBytesAt(Text, Part, Result) do
      Dec(Result);
  end
  else
    Result := FindBytes(Text, Part, First);
  if (Result < First) or (Result > Last) then
    Exit(-1);
  Result := IndexOfOffset(Text, Result);
end;

function SkipWhile(const Text: string; Offset: Int64; Blanks: Boolean): Int64;
var
  Next: SizeInt;
begin
  Next := Offset;
  repeat
    Result := Next;
  until (Next >= Length(Text)) or (IsBlank(TakeCode(Text, Next)) <> Blanks);
end;

function FindLineEnd(const Text: string; Offset: Int64): Int64;
var
  Next: SizeInt;
begin
  Next := Offset;
  while Next < Length(Text) do
  begin
    Result := Next;
    case TakeCode(Text, Next) of
      10..13, 28..30, $85, $2028, $2029: Exit;
    end;
  end;
  Result := Length(Text);
end;

function SkipLineEnd(const Text: string; Offset: Int64): Int64;
begin
  if Offset >= Length(Text) then
    Result := Offset
  else if HasBytesAt(Text, #13#10, Offset) then
    Result := Offset + 2
  else
    Result := NextOffset(Text, Offset);
end;

function IsBlankAt(const Text: string; Offset: SizeInt): Boolean; inline;
begin
  Result := IsBlank(TakeCode(Text, Offset));
end;

function StripSpaces(const Text: string; Leading, Trailing: Boolean): string;
var
  Start, Stop: SizeInt;
begin
  Start := 0;
  Stop := Length(Text);
  if Leading then
    Start := SkipWhile(Text, 0, True);
  while Trailing and (Stop > Start) and IsBlankAt(Text, PreviousOffset(Text, Stop)) do
    Stop := PreviousOffset(Text, Stop);
  Result := CopyBytes(Text, Start, Stop);
end;

function IsOneOfAt(const Characters, Text: string; Offset: SizeInt): Boolean; inline;
var
  Code: LongWord;
  Position: SizeInt;
begin
  Code := TakeCode(Text, Offset);
  Position := 0;
  while Position < Length(Characters) do
    if TakeCode(Characters, Position) = Code then
      Exit(True);
  Result := False;
end;

function StripCharacters(const Text, Characters: string; Leading, Trailing: Boolean): string;
var
  Start, Stop: SizeInt;
begin
  Start := 0;
  Stop := Length(Text);
  while Leading and (Start < Stop) and IsOneOfAt(Characters, Text, Start) do
    Start := NextOffset(Text, Start);
  while Trailing and (Stop > Start) and IsOneOfAt(Characters, Text, PreviousOffset(Text, Stop)) do
    Stop := PreviousOffset(Text, Stop);
  Result := CopyBytes(Text, Start, Stop);
end;
