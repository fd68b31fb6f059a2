{ Concatenation. Code pages are never converted, only noted. }

procedure Put(var Target: PByte; const Text: string); inline;
begin
  CopyBlock(Bytes(Text), Target, Length(Text));
  Inc(Target, Length(Text));
end;

function JoinTwo(const First, Second: string): string;
var
  Target: PByte;
begin
  if First = '' then
    Exit(Second);
  if Second = '' then
    Exit(First);
  Target := Allocate(Result, Length(First) + Length(Second),
    IsKnownAscii(First) and IsKnownAscii(Second));
  Put(Target, First);
  Put(Target, Second);
end;

function JoinThree(const First, Second, Third: string): string;
var
  Target: PByte;
begin
  if Third = '' then
    Exit(JoinTwo(First, Second));
  Target := Allocate(Result, Length(First) + Length(Second) + Length(Third),
    IsKnownAscii(First) and IsKnownAscii(Second) and IsKnownAscii(Third));
  Put(Target, First);
  Put(Target, Second);
  Put(Target, Third);
end;

function JoinItems(const Separator: string; Items: Pointer; Count: Int64): string;
var
  Parts: PAnsiString absolute Items;
  Index, Size: SizeInt;
  IsAscii: Boolean;
  Target: PByte;
begin
  Size := SizeProduct(Length(Separator), Count - 1);
  IsAscii := IsKnownAscii(Separator);
  for Index := 0 to Count - 1 do
  begin
    Inc(Size, Length(Parts[Index]));
    IsAscii := IsAscii and IsKnownAscii(Parts[Index]);
  end;
  if Size = 0 then
    Exit('');
  Target := Allocate(Result, Size, IsAscii);
  Put(Target, Parts[0]);
  for Index := 1 to Count - 1 do
  begin
    Put(Target, Separator);
    if Length(Parts[Index]) = 1 then
    begin
      Target^ := Bytes(Parts[Index])^;
      Inc(Target);
    end
    else
      Put(Target, Parts[Index]);
  end;
end;

function JoinAll(const Parts: array of string): string;
begin
  Result := JoinItems('', @Parts[0], Length(Parts));
end;

function RepeatText(const Text: string; Times: Int64): string;
var
  Target: PByte;
  Index: SizeInt;
begin
  if (Text = '') or (Times <= 0) then
    Exit('');
  Target := Allocate(Result, SizeProduct(Length(Text), Times), IsKnownAscii(Text));
  if Length(Text) = 1 then
    FillChar(Target^, Times, Bytes(Text)^)
  else
    for Index := 1 to Times do
      Put(Target, Text);
end;

{ Source does not lie in Text. }
procedure AppendBytes(var Text: string; Source: PByte; Count: SizeInt; IsAscii: Boolean);
var
  Former: SizeInt;
begin
  if Count = 0 then
    Exit;
  if Text = '' then
  begin
    SetBytes(Text, Source, Count, IsAscii);
    Exit;
  end;
  Former := Length(Text);
  IsAscii := IsAscii and IsKnownAscii(Text);
  SetLength(Text, Former + Count);
  Header(Text)^.CodePage := CodePages[IsAscii];
  CopyBlock(Source, Bytes(Text) + Former, Count);
end;

procedure AppendToItself(var Text: string);
begin
  Text := RepeatText(Text, 2);
end;

procedure AppendText(var Text: string; const Tail: string);
begin
  if Pointer(Text) = Pointer(Tail) then
    AppendToItself(Text)
  else
    AppendBytes(Text, Bytes(Tail), Length(Tail), IsKnownAscii(Tail));
end;

procedure AppendCode(var Text: string; Code: LongWord);
var
  Encoded: array[0..3] of Byte;
begin
  AppendBytes(Text, @Encoded[0], Encode(Code, @Encoded[0]), Code < $80);
end;
