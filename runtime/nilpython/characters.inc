{ The classes and cases of characters.

  A table of bounds lists the codes at which a class starts and stops, in turn.
  A run is four numbers: its first code, its last, its step and what to add.
  An exception is a code and the three that it becomes, padded with zeros. }

function IsWithinBounds(Code: LongWord; const Bounds: array of LongWord): Boolean;
var
  Passed, Limit, Middle: SizeInt;
begin
  Passed := 0;
  Limit := Length(Bounds);
  while Passed < Limit do
  begin
    Middle := (Passed + Limit) shr 1;
    if Bounds[Middle] <= Code then
      Passed := Middle + 1
    else
      Limit := Middle;
  end;
  Result := Odd(Passed);
end;

function IsBlank(Code: LongWord): Boolean; inline;
begin
  if Code < $80 then
    Result := Byte(Code) in [9..13, 28..32]
  else
    Result := IsWithinBounds(Code, BlankBounds);
end;

const
  AsciiMembers: array[TCharacterClass] of set of #0..#127 = (['A'..'Z', 'a'..'z'],
    ['0'..'9', 'A'..'Z', 'a'..'z'], ['0'..'9'], ['0'..'9'], ['0'..'9'], [#9..#13, #28..#32],
    [' '..'~'], ['a'..'z'], ['A'..'Z'], []);

function IsIn(Code: LongWord; Wanted: TCharacterClass): Boolean;
begin
  if Code < $80 then
    Exit(Chr(Code) in AsciiMembers[Wanted]);
  case Wanted of
    Letter: Result := IsWithinBounds(Code, LetterBounds);
    LetterOrNumber: Result := IsIn(Code, Letter) or IsIn(Code, Numeral);
    DecimalDigit: Result := IsWithinBounds(Code, DecimalBounds);
    Digit: Result := IsWithinBounds(Code, DigitBounds);
    Numeral: Result := IsWithinBounds(Code, NumeralBounds);
    Blank: Result := IsBlank(Code);
    Printable: Result := IsWithinBounds(Code, PrintableBounds);
    Small: Result := IsWithinBounds(Code, SmallBounds);
    Capital: Result := IsWithinBounds(Code, CapitalBounds);
    Titled: Result := IsWithinBounds(Code, TitledBounds);
  end;
end;

function HasCharacter(const Text: string; Wanted: TCharacterClass; IsMember: Boolean): Boolean;
var
  Offset: SizeInt;
begin
  Offset := 0;
  while Offset < Length(Text) do
    if IsIn(TakeCode(Text, Offset), Wanted) = IsMember then
      Exit(True);
  Result := False;
end;

function IsAll(const Text: string; Wanted: TCharacterClass): Boolean;
begin
  if Length(Text) = 1 then
    Result := Text[1] in AsciiMembers[Wanted]
  else
    Result := (Text <> '') and not HasCharacter(Text, Wanted, False);
end;

function IsAny(const Text: string; Wanted: TCharacterClass): Boolean;
begin
  if Length(Text) = 1 then
    Result := Text[1] in AsciiMembers[Wanted]
  else
    Result := HasCharacter(Text, Wanted, True);
end;

function IsIdentifier(const Text: string): Boolean;
var
  Offset: SizeInt;
begin
  Offset := 0;
  Result := (Text <> '') and IsWithinBounds(TakeCode(Text, Offset), NameStartBounds);
  while Result and (Offset < Length(Text)) do
    Result := IsWithinBounds(TakeCode(Text, Offset), NamePartBounds);
end;

{ The text with the decimal digits of every script as ASCII ones. Each script has ten in a row. }
function WithAsciiDigits(const Text: string): string;
var
  Offset, Row: SizeInt;
  Code: LongWord;
begin
  if IsKnownAscii(Text) then
    Exit(Text);
  Result := '';
  Offset := 0;
  while Offset < Length(Text) do
  begin
    Code := TakeCode(Text, Offset);
    for Row := 0 to Length(DecimalBounds) div 2 - 1 do
      if (Code >= DecimalBounds[2 * Row]) and (Code < DecimalBounds[2 * Row + 1]) then
        Code := Ord('0') + (Code - DecimalBounds[2 * Row]) mod 10;
    AppendCode(Result, Code);
  end;
end;

function AppendException(var Text: string; Code: LongWord; const Table: array of Word): Boolean;
var
  Row, Column: SizeInt;
begin
  for Row := 0 to Length(Table) div 4 - 1 do
    if Table[4 * Row] = Code then
    begin
      for Column := 1 to 3 do
        if Table[4 * Row + Column] <> 0 then
          AppendCode(Text, Table[4 * Row + Column]);
      Exit(True);
    end;
  Result := False;
end;

function Shifted(Code: LongInt; const Runs: array of LongInt): LongInt;
var
  Row: SizeInt;
begin
  Row := 0;
  while (Row < Length(Runs)) and (Runs[Row + 1] < Code) do
    Inc(Row, 4);
  Result := Code;
  if (Row < Length(Runs)) and (Code >= Runs[Row]) and ((Code - Runs[Row]) mod Runs[Row + 2] = 0) then
    Inc(Result, Runs[Row + 3]);
end;

function IsCased(Code: LongWord): Boolean;
begin
  Result := IsIn(Code, Small) or IsIn(Code, Capital) or IsIn(Code, Titled);
end;

{ ToLower, ToUpper or ToTitle, for one character. }
function CasingAt(Casing: TCasing; IsFirst, FollowsCased, IsCapital: Boolean): TCasing; inline;
const
  Starting: array[Boolean] of TCasing = (ToLower, ToTitle);
  Opposite: array[Boolean] of TCasing = (ToUpper, ToLower);
begin
  case Casing of
    ToCapital: Result := Starting[IsFirst];
    ToTitle: Result := Starting[not FollowsCased];
    ToOpposite: Result := Opposite[IsCapital];
  else
    Result := Casing;
  end;
end;

function RecasedUnicode(const Text: string; Casing: TCasing): string;
const
  CapitalSigma = $3A3;
  FinalSigma = $3C2;
var
  Offset, Ahead: SizeInt;
  Code: LongWord;
  FollowsCased: Boolean;
  Wanted: TCasing;
begin
  Result := '';
  Offset := 0;
  FollowsCased := False;
  while Offset < Length(Text) do
  begin
    Code := TakeCode(Text, Offset);
    Wanted := CasingAt(Casing, Result = '', FollowsCased, IsIn(Code, Capital));
    Ahead := Offset;
    if (Casing = ToOpposite) and IsIn(Code, Titled) then
      AppendCode(Result, Code)
    else if Wanted <> ToLower then
    begin
      if not ((Wanted = ToTitle) and AppendException(Result, Code, TitleExceptions)) and
        not AppendException(Result, Code, UpperExceptions) then
        AppendCode(Result, Shifted(Code, UpperRuns));
    end
    else if (Code = CapitalSigma) and FollowsCased and not IsCased(TakeCode(Text, Ahead)) then
      AppendCode(Result, FinalSigma)
    else if not AppendException(Result, Code, LowerExceptions) then
      AppendCode(Result, Shifted(Code, LowerRuns));
    FollowsCased := IsCased(Code);
  end;
end;

function RecasedAscii(const Text: string; Casing: TCasing): string;
const
  CaseBit = $20;
var
  Offset: SizeInt;
  Target: PByte;
  Code: Byte;
  FollowsCased, IsLetter: Boolean;
begin
  Target := Allocate(Result, Length(Text), True);
  FollowsCased := False;
  for Offset := 0 to Length(Text) - 1 do
  begin
    Code := Bytes(Text)[Offset];
    IsLetter := Chr(Code or CaseBit) in ['a'..'z'];
    if IsLetter then
      Code := Code and not CaseBit or
        CaseBit * Ord(CasingAt(Casing, Offset = 0, FollowsCased, Code and CaseBit = 0) = ToLower);
    Target[Offset] := Code;
    FollowsCased := IsLetter;
  end;
end;

function HasCapital(const Text: string): Boolean; inline;
var
  Offset: SizeInt;
begin
  for Offset := 0 to Length(Text) - 1 do
    if Chr(Bytes(Text)[Offset]) in ['A'..'Z'] then
      Exit(True);
  Result := False;
end;

function Recased(const Text: string; Casing: TCasing): string;
begin
  if not IsKnownAscii(Text) then
    Result := RecasedUnicode(Text, Casing)
  else if (Text = '') or (Casing = ToLower) and not HasCapital(Text) then
    Result := Text
  else
    Result := RecasedAscii(Text, Casing);
end;

function Escaped(Code: Int64): string;
begin
  if Code < $100 then
    Result := JoinTwo('\x', FormatInteger(Code, '02x'))
  else if Code < $10000 then
    Result := JoinTwo('\u', FormatInteger(Code, '04x'))
  else
    Result := JoinTwo('\U', FormatInteger(Code, '08x'));
end;

function Quoted(const Text: string): string;
const
  Named = #9#10#13'\';
  Names = 'tnr\';
var
  Quote, Code: LongWord;
  Offset: SizeInt;
begin
  Quote := Ord('''');
  if (FindBytes(Text, '''', 0) >= 0) and (FindBytes(Text, '"', 0) < 0) then
    Quote := Ord('"');
  Result := CharacterOf(Quote);
  Offset := 0;
  while Offset < Length(Text) do
  begin
    Code := TakeCode(Text, Offset);
    if (Code = Quote) or (Code < $80) and (Pos(Chr(Code), Named) > 0) then
    begin
      AppendCode(Result, Ord('\'));
      if Code <> Quote then
        Code := Ord(Names[Pos(Chr(Code), Named)]);
    end;
    if IsIn(Code, Printable) then
      AppendCode(Result, Code)
    else
      AppendText(Result, Escaped(Code));
  end;
  AppendCode(Result, Quote);
end;
