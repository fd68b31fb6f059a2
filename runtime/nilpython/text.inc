{ Making strings, and finding their characters. Text that is not valid UTF-8
  does no harm: a character is a leading byte and what continues it. }

const
{$ifdef CPU64}
  LargestBlock = Int64(1) shl 40;
{$else}
  LargestBlock = High(SizeInt) div 2;
{$endif}
  CodePages: array[Boolean] of TSystemCodePage = (CP_ACP, CP_ASCII);

  { A string of one of these is never allocated. }
  AsciiCharacters: array[0..127] of AsciiString = (
    #0, #1, #2, #3, #4, #5, #6, #7, #8, #9, #10, #11, #12, #13, #14, #15, #16, #17, #18, #19,
    #20, #21, #22, #23, #24, #25, #26, #27, #28, #29, #30, #31, #32, #33, #34, #35, #36, #37,
    #38, #39, #40, #41, #42, #43, #44, #45, #46, #47, #48, #49, #50, #51, #52, #53, #54, #55,
    #56, #57, #58, #59, #60, #61, #62, #63, #64, #65, #66, #67, #68, #69, #70, #71, #72, #73,
    #74, #75, #76, #77, #78, #79, #80, #81, #82, #83, #84, #85, #86, #87, #88, #89, #90, #91,
    #92, #93, #94, #95, #96, #97, #98, #99, #100, #101, #102, #103, #104, #105, #106, #107,
    #108, #109, #110, #111, #112, #113, #114, #115, #116, #117, #118, #119, #120, #121, #122,
    #123, #124, #125, #126, #127);

function Header(const Text: string): PStringHeader; inline;
begin
  Result := PStringHeader(Pointer(Text)) - 1;
end;

function Bytes(const Text: string): PByte; inline;
begin
  Result := Pointer(Text);
end;

function IsKnownAscii(const Text: string): Boolean; inline;
begin
  Result := (Text = '') or (Header(Text)^.CodePage = CP_ASCII);
end;

function IsContinuation(Value: Byte): Boolean; inline;
begin
  Result := Value and $C0 = $80;
end;

{ Text is no source of the caller's. Count is positive, and the bytes are left unset. }
function Allocate(var Text: string; Count: SizeInt; IsAscii: Boolean): PByte; inline;
var
  Block: PStringHeader;
begin
  Text := '';
  Block := GetMem(SizeOf(TStringHeader) + Count + 1);
  Block^.CodePage := CodePages[IsAscii];
  Block^.ElementSize := 1;
  Block^.References := 1;
  Block^.Length := Count;
  Result := PByte(Block + 1);
  Result[Count] := 0;
  Pointer(Text) := Result;
end;

{ Most strings are short, and two overlapping words beat a call. }
procedure CopyBlock(Source, Target: PByte; Count: SizeInt); inline;
begin
  if Count > 16 then
    Move(Source^, Target^, Count)
  else if Count >= 8 then
  begin
    Unaligned(PQWord(Target)^) := Unaligned(PQWord(Source)^);
    Unaligned(PQWord(Target + Count - 8)^) := Unaligned(PQWord(Source + Count - 8)^);
  end
  else if Count >= 4 then
  begin
    Unaligned(PLongWord(Target)^) := Unaligned(PLongWord(Source)^);
    Unaligned(PLongWord(Target + Count - 4)^) := Unaligned(PLongWord(Source + Count - 4)^);
  end
  else if Count > 0 then
  begin
    Target[0] := Source[0];
    Target[Count shr 1] := Source[Count shr 1];
    Target[Count - 1] := Source[Count - 1];
  end;
end;

procedure SetAsciiCharacter(var Text: string; Code: Byte); inline;
begin
  { It often holds another of these constants, which needs no release. }
  if (Text <> '') and (Header(Text)^.References >= 0) then
    Text := '';
  Pointer(Text) := Pointer(AsciiCharacters[Code]);
end;

function HasOnlyAscii(Source: PByte; Count: SizeInt): Boolean;
var
  Index: SizeInt;
  Seen: Byte;
begin
  Seen := 0;
  for Index := 0 to Count - 1 do
    Seen := Seen or Source[Index];
  Result := Seen < $80;
end;

procedure SetBytes(var Text: string; Source: PByte; Count: SizeInt; IsAscii: Boolean); inline;
begin
  if Count <= 0 then
    Text := ''
  else if (Count = 1) and (Source^ < $80) then
    SetAsciiCharacter(Text, Source^)
  else
    CopyBlock(Source, Allocate(Text, Count, IsAscii or HasOnlyAscii(Source, Count)), Count);
end;

function TextOf(Source: Pointer; Count: SizeInt): string;
begin
  SetBytes(Result, Source, Count, False);
end;

function ByteAt(const Text: string; Offset: Int64): Int64;
begin
  Result := Bytes(Text)[Offset];
end;

function IsPlainAscii(const Text: string): Boolean;
begin
  Result := IsKnownAscii(Text) or HasOnlyAscii(Bytes(Text), Length(Text));
end;

function OneByte(Value: Int64): string;
begin
  Allocate(Result, 1, Value < $80)^ := Value;
end;

procedure PutByte(var Text: string; Offset, Value: Int64);
begin
  if Header(Text)^.References <> 1 then
    UniqueString(Text);
  if Value >= $80 then
    Header(Text)^.CodePage := CodePages[False];
  Bytes(Text)[Offset] := Value;
end;

function CountBytes(const Text: string): Int64;
begin
  Result := Length(Text);
end;

function CopyBytes(const Text: string; Start, Stop: Int64): string;
begin
  if Stop - Start = Length(Text) then
    Result := Text
  else
    SetBytes(Result, Bytes(Text) + Start, Stop - Start, IsKnownAscii(Text));
end;

function PickBytes(const Text: string; First, Step, Count: Int64): string;
var
  Target: PByte;
  Index: SizeInt;
begin
  if Count = 0 then
    Exit('');
  Target := Allocate(Result, Count, True);
  for Index := 0 to Count - 1 do
    Target[Index] := Bytes(Text)[First + Index * Step];
end;

function IndexOfOffset(const Text: string; Offset: SizeInt): SizeInt;
var
  Position: SizeInt;
begin
  Result := Offset;
  if not IsKnownAscii(Text) then
    for Position := 0 to Offset - 1 do
      Dec(Result, Ord(IsContinuation(Bytes(Text)[Position])));
end;

{ The last few long strings that were not ASCII, with the offsets of some of their
  characters, so that an index takes constant time. The reference keeps a string
  from changing. }
const
  MarkSpacing = 8;

type
  PBookmark = ^TBookmark;
  TBookmark = record
    Text: string;
    Count: SizeInt;
    Offsets: array of SizeInt;
  end;

const
{$ifdef EMBEDDED}
  { An interrupt's handler would move the bookmark under the program. }
  LongText = High(SizeInt);
{$else}
  LongText = 64;
{$endif}

threadvar
  Bookmarks: array[0..3] of TBookmark;
  OldestBookmark: SizeInt;

function BookmarkOf(const Text: string): PBookmark;
var
  Index: SizeInt;
begin
  for Index := 0 to High(Bookmarks) do
    if Pointer(Bookmarks[Index].Text) = Pointer(Text) then
      Exit(@Bookmarks[Index]);
  Result := @Bookmarks[OldestBookmark];
  OldestBookmark := (OldestBookmark + 1) mod Length(Bookmarks);
  Result^.Text := Text;
  Result^.Count := IndexOfOffset(Text, Length(Text));
  Result^.Offsets := nil;
end;

function CountWideCharacters(const Text: string): Int64;
begin
  if Length(Text) < LongText then
    Result := IndexOfOffset(Text, Length(Text))
  else
    Result := BookmarkOf(Text)^.Count;
end;

function CountCharacters(const Text: string): Int64;
begin
  if IsKnownAscii(Text) then
    Result := Length(Text)
  else
    Result := CountWideCharacters(Text);
end;

function NextOffset(const Text: string; Offset: SizeInt): SizeInt; inline;
begin
  Result := Offset + 1;
  while IsContinuation(Bytes(Text)[Result]) do
    Inc(Result);
end;

function PreviousOffset(const Text: string; Offset: SizeInt): SizeInt; inline;
begin
  Result := Offset - 1;
  while (Result > 0) and IsContinuation(Bytes(Text)[Result]) do
    Dec(Result);
end;

function Walk(const Text: string; Offset: SizeInt; Steps: Int64): SizeInt;
begin
  Result := Offset;
  while (Steps < 0) and (Result > 0) do
  begin
    Result := PreviousOffset(Text, Result);
    Inc(Steps);
  end;
  while (Steps > 0) and (Result < Length(Text)) do
  begin
    Result := NextOffset(Text, Result);
    Dec(Steps);
  end;
end;

procedure MarkOffsets(var Bookmark: TBookmark);
var
  Index: SizeInt;
begin
  SetLength(Bookmark.Offsets, Bookmark.Count div MarkSpacing + 1);
  for Index := 1 to High(Bookmark.Offsets) do
    Bookmark.Offsets[Index] := Walk(Bookmark.Text, Bookmark.Offsets[Index - 1], MarkSpacing);
end;

function WalkToIndex(const Text: string; Index: Int64): SizeInt;
var
  Bookmark: PBookmark;
begin
  if (Index < 0) and (Index > -LongText) then
    Exit(Walk(Text, Length(Text), Index));
  if (Index >= 0) and (Index < LongText) then
    Exit(Walk(Text, 0, Index));
  if Index <= -Length(Text) then
    Exit(0);
  Bookmark := BookmarkOf(Text);
  if Index >= Bookmark^.Count then
    Exit(Length(Text));
  if Index < 0 then
    Inc(Index, Bookmark^.Count);
  if Index < 0 then
    Exit(0);
  if Bookmark^.Offsets = nil then
    MarkOffsets(Bookmark^);
  Result := Walk(Text, Bookmark^.Offsets[Index div MarkSpacing], Index mod MarkSpacing);
end;

{ As for a slice: a negative index counts from the end, and one outside is moved in. }
function OffsetOfIndex(const Text: string; Index: Int64): SizeInt; inline;
begin
  if Index >= Length(Text) then
    Result := Length(Text)
  else if not IsKnownAscii(Text) then
    Result := WalkToIndex(Text, Index)
  else if Index >= 0 then
    Result := Index
  else if Index > -Length(Text) then
    Result := Index + Length(Text)
  else
    Result := 0;
end;

function SliceText(const Text: string; Start, Stop: Int64): string;
begin
  Result := CopyBytes(Text, OffsetOfIndex(Text, Start), OffsetOfIndex(Text, Stop));
end;

function SeekCharacter(const Text: string; Offset: Int64): Int64;
begin
  while (Offset < Length(Text)) and IsContinuation(Bytes(Text)[Offset]) do
    Inc(Offset);
  if Offset >= Length(Text) then
    Offset := -1;
  Result := Offset;
end;

function CharacterAtOffset(const Text: string; Offset: Int64): string;
begin
  if Bytes(Text)[Offset] < $80 then
    SetAsciiCharacter(Result, Bytes(Text)[Offset])
  else
    Result := CopyBytes(Text, Offset, NextOffset(Text, Offset));
end;

function FindCharacter(const Text: string; Index: Int64): string; noinline;
var
  Offset: SizeInt;
begin
  Offset := OffsetOfIndex(Text, Index);
  if (Offset = Length(Text)) or (Index < 0) and (Offset = 0) and (Index < -CountCharacters(Text)) then
    Throw(IndexError, 'string index out of range');
  Result := CharacterAtOffset(Text, Offset);
end;

function CharacterAt(const Text: string; Index: Int64): string;
begin
  if IsBelow(Index, Length(Text)) and IsKnownAscii(Text) then
    SetAsciiCharacter(Result, Bytes(Text)[Index] and $7F)
  else
    Result := FindCharacter(Text, Index);
end;

{ Reads the character at Offset, and moves past it. }
function TakeCode(const Text: string; var Offset: SizeInt): LongWord; inline;
var
  Extra: SizeInt;
begin
  Result := Bytes(Text)[Offset];
  Inc(Offset);
  if Result < $80 then
    Exit;
  Extra := 1 + Ord(Result >= $E0) + Ord(Result >= $F0);
  Result := Result and ($3F shr Extra);
  while IsContinuation(Bytes(Text)[Offset]) do
  begin
    Result := Result shl 6 or Bytes(Text)[Offset] and $3F;
    Inc(Offset);
  end;
end;

function WideCodeOf(const Character: string): Int64; noinline;
var
  Offset: SizeInt;
begin
  if CountCharacters(Character) <> 1 then
    Throw(TypeError, JoinThree('ord() expected a character, but string of length ',
      IntegerText(CountCharacters(Character)), ' found'));
  Offset := 0;
  Result := TakeCode(Character, Offset);
end;

function CodeOf(const Character: string): Int64;
begin
  if Length(Character) = 1 then
    Result := Bytes(Character)^
  else
    Result := WideCodeOf(Character);
end;

{ Returns the number of bytes written. }
function Encode(Code: LongWord; Target: PByte): SizeInt;
var
  Position: SizeInt;
begin
  Result := 1 + Ord(Code >= $80) + Ord(Code >= $800) + Ord(Code >= $10000);
  for Position := Result - 1 downto 1 do
  begin
    Target[Position] := $80 or Code and $3F;
    Code := Code shr 6;
  end;
  if Result > 1 then
    Code := Code or $F00 shr Result;
  Target^ := Byte(Code);
end;

function WideCharacterOf(Code: Int64): string; noinline;
var
  Encoded: array[0..3] of Byte;
begin
  if not IsBelow(Code, $110000) then
    Throw(ValueError, 'chr() arg not in range(0x110000)');
  Result := TextOf(@Encoded, Encode(Code, @Encoded[0]));
end;

function CharacterOf(Code: Int64): string;
begin
  if IsBelow(Code, $80) then
    SetAsciiCharacter(Result, Code)
  else
    Result := WideCharacterOf(Code);
end;

function ToWide(const Text: string): UnicodeString;
begin
  Result := UTF8Decode(Text);
end;

function FromWide(const Text: UnicodeString): string;
begin
  RawByteString(Result) := UTF8Encode(Text);
  SetCodePage(RawByteString(Result), CP_ACP, False);
end;
