{ The format specification language:
  [[fill]align][sign][z][#][0][width][grouping][.precision][kind] }

const
  Absent = #0;

type
  TSpec = record
    Fill: LongWord;
    Align, Sign, Grouping, Kind: Char;
    HidesNegativeZero, IsAlternate, HasZero: Boolean;
    { -1 if left out. }
    Width, Precision: SizeInt;
  end;

  TChoices = set of Char;

function ReadSpec(const Text: string): TSpec;
const
  Alignments = ['<', '>', '^', '='];
  Largest = 100000000;
var
  Offset: SizeInt;

  function Take(const Choices: TChoices): Char;
  begin
    Result := Absent;
    if (Offset < Length(Text)) and (Text[Offset + 1] in Choices) then
    begin
      Inc(Offset);
      Result := Text[Offset];
    end;
  end;

  function TakeNumber: SizeInt;
  begin
    Result := -1;
    while Take(['0'..'9']) <> Absent do
    begin
      if Result >= Largest then
        Throw(ValueError, 'Too many decimal digits in format string');
      Result := 10 * Result * Ord(Result > 0) + Ord(Text[Offset]) - Ord('0');
    end;
  end;

begin
  Offset := 0;
  Result.Fill := 0;
  if (Text <> '') and (Chr(Bytes(Text)[NextOffset(Text, 0)]) in Alignments) then
    Result.Fill := TakeCode(Text, Offset);
  Result.Align := Take(Alignments);
  Result.Sign := Take(['+', '-', ' ']);
  Result.HidesNegativeZero := Take(['z']) <> Absent;
  Result.IsAlternate := Take(['#']) <> Absent;
  Result.HasZero := (Result.Fill = 0) and (Take(['0']) <> Absent);
  if Result.Fill = 0 then
    Result.Fill := Ord(' ') + Ord(Result.HasZero) * (Ord('0') - Ord(' '));
  Result.Width := TakeNumber;
  Result.Grouping := Take([',', '_']);
  Result.Precision := -1;
  if Take(['.']) <> Absent then
    Result.Precision := TakeNumber;
  Result.Kind := Take([#1..#127]);
  if Offset < Length(Text) then
    FailAbout(ValueError, 'Invalid format specifier ', Text);
end;

procedure FailKind(Kind: Char; const TypeName: string); noreturn;
begin
  FailAbout(ValueError, JoinThree('Unknown format code ''', CharacterOf(Ord(Kind)),
    ''' for object of type '), TypeName);
end;

{ With the alignment =, the padding goes between Prefix and Text. }
function Padded(const Prefix, Text: string; const Spec: TSpec; Usual: Char): string;
var
  Room, Before: SizeInt;
  Fill: string;
begin
  Room := Spec.Width - Length(Prefix) - CountCharacters(Text);
  if Room <= 0 then
    Exit(JoinTwo(Prefix, Text));
  Fill := CharacterOf(Spec.Fill);
  if Spec.Align <> Absent then
    Usual := Spec.Align;
  case Usual of
    '<': Before := 0;
    '^': Before := Room div 2;
    '>': Before := Room;
  else
    Exit(JoinThree(Prefix, RepeatText(Fill, Room), Text));
  end;
  Result := JoinAll([RepeatText(Fill, Before), Prefix, Text, RepeatText(Fill, Room - Before)]);
end;

function FormatText(const Text, Spec: string): string;
var
  Parsed: TSpec;
begin
  Parsed := ReadSpec(Spec);
  if not (Parsed.Kind in [Absent, 's']) then
    FailKind(Parsed.Kind, 'str');
  if (Parsed.Sign <> Absent) or (Parsed.Grouping <> Absent) or (Parsed.Align = '=') then
    FailAbout(ValueError, 'Invalid format specifier ', Spec);
  if Parsed.Precision < 0 then
    Parsed.Precision := Length(Text);
  Result := Padded('', SliceText(Text, 0, Parsed.Precision), Parsed, '<');
end;

{ Adds zeros in front until the result has at least Least characters. }
function Grouped(const Digits: string; Separator: Char; Size, Least: SizeInt): string;
var
  Count, Index: SizeInt;
begin
  Count := Length(Digits);
  while Count + (Count - 1) div Size < Least do
    Inc(Count);
  Result := '';
  for Index := Count downto 1 do
  begin
    if Index > Length(Digits) then
      AppendCode(Result, Ord('0'))
    else
      AppendCode(Result, Ord(Digits[Length(Digits) - Index + 1]));
    if (Index > 1) and (Index mod Size = 1) then
      AppendCode(Result, Ord(Separator));
  end;
end;

function LaidOut(IsNegative: Boolean; Prefix, Digits: string; const Rest: string;
  const Spec: TSpec): string;
const
  UsualAlignments: array[Boolean] of Char = ('>', '=');
var
  Least: SizeInt;
begin
  if IsNegative then
    Prefix := JoinTwo(CharacterOf(Ord('-')), Prefix)
  else if Spec.Sign in ['+', ' '] then
    Prefix := JoinTwo(CharacterOf(Ord(Spec.Sign)), Prefix);
  Least := 0;
  if (Spec.Fill = Ord('0')) and ((Spec.Align = '=') or Spec.HasZero and (Spec.Align = Absent)) then
    Least := Spec.Width - Length(Prefix) - Length(Rest);
  if (Spec.Grouping <> Absent) and (Digits <> '') then
    Digits := Grouped(Digits, Spec.Grouping, 3 + Ord(Spec.Kind in ['b', 'o', 'x', 'X']), Least);
  Result := Padded(Prefix, JoinTwo(Digits, Rest), Spec, UsualAlignments[Spec.HasZero]);
end;

function DigitsOf(Size: QWord; Base: Byte; IsNegative: Boolean): string; inline;
var
  Buffer: array[0..64] of Char;
  First: SizeInt;
begin
  First := Length(Buffer);
  repeat
    Dec(First);
    Buffer[First] := DigitSymbols[Size mod Base];
    Size := Size div Base;
  until Size = 0;
  Buffer[First - 1] := '-';
  Dec(First, Ord(IsNegative));
  SetBytes(Result, @Buffer[First], Length(Buffer) - First, True);
end;

function LargeText(Value: Int64): string; noinline;
begin
  Result := JoinTwo(RepeatText('-', Ord(Value < 0)), DigitsOfLarge(Value, 10));
end;

function IntegerText(Value: Int64): string;
begin
  if not IsSmall(Value) then
    Exit(LargeText(Value));
  Result := DigitsOf(SizeOfInteger(Value), 10, Value < 0);
end;

function FormatInteger(Value: Int64; const Spec: string): string;
var
  Parsed: TSpec;
  Base: Byte;
  Prefix, Digits: string;
begin
  Parsed := ReadSpec(Spec);
  if Parsed.Kind in ['e', 'E', 'f', 'F', 'g', 'G', '%'] then
    Exit(FormatFloat(IntegerAsFloat(Value), Spec));
  case Parsed.Kind of
    Absent, 'd', 'n': Base := 10;
    'b': Base := 2;
    'o': Base := 8;
    'x', 'X': Base := 16;
    'c': Exit(Padded('', CharacterOf(Value), Parsed, '>'));
  else
    FailKind(Parsed.Kind, 'int');
  end;
  if Parsed.Precision >= 0 then
    Throw(ValueError, 'Precision not allowed in integer format specifier');
  if IsSmall(Value) then
    Digits := DigitsOf(SizeOfInteger(Value), Base, False)
  else
    Digits := DigitsOfLarge(Value, Base);
  if Parsed.Kind = 'X' then
    Digits := RecasedAscii(Digits, ToUpper);
  Prefix := '';
  if Parsed.IsAlternate and (Base <> 10) then
    Prefix := JoinTwo(CharacterOf(Ord('0')), CharacterOf(Ord(Parsed.Kind)));
  Result := LaidOut(Value < 0, Prefix, Digits, '', Parsed);
end;

type
  { Which of a number's digits are shown, and whether an exponent follows. }
  TNotation = record
    Places: SizeInt;
    IsScientific: Boolean;
  end;

{ For g, and for no kind at all, which keeps a digit after the point. }
function GeneralNotation(var Number: TDecimal; Value: Double; const Spec: TSpec): TNotation;
const
  UsualDigits = 6;
  LongestPlain = 16;
var
  Digits, Limit: SizeInt;
begin
  Digits := Spec.Precision + Ord(Spec.Precision = 0);
  if (Digits < 0) and (Spec.Kind = Absent) then
  begin
    ShortestDecimal(Number, Value);
    Digits := Number.Count;
    Limit := LongestPlain;
  end
  else
  begin
    if Digits < 0 then
      Digits := UsualDigits;
    RoundDecimal(Number, Digits);
    Limit := Digits - Ord(Spec.Kind = Absent);
  end;
  if not Spec.IsAlternate then
    Digits := Number.Count;
  Result.IsScientific := (Number.Point <= -4) or (Number.Point > Limit);
  if Result.IsScientific then
    Result.Places := Digits - 1
  else if Digits > Number.Point then
    Result.Places := Digits - Number.Point
  else
    Result.Places := Ord(Spec.Kind = Absent);
end;

{ Rounds Number to the digits that are shown. }
function ChooseNotation(out Number: TDecimal; Value: Double; const Spec: TSpec): TNotation;
const
  UsualPlaces = 6;
begin
  ExactDecimal(Number, Value);
  Result.Places := Spec.Precision;
  if Result.Places < 0 then
    Result.Places := UsualPlaces;
  Result.IsScientific := Spec.Kind in ['e', 'E'];
  case Spec.Kind of
    'e', 'E': RoundDecimal(Number, 1 + Result.Places);
    'f', 'F', '%': RoundDecimal(Number, Number.Point + Result.Places);
    Absent, 'g', 'G', 'n': Result := GeneralNotation(Number, Value, Spec);
  else
    FailKind(Spec.Kind, 'float');
  end;
end;

procedure AppendDigits(var Text: string; const Number: TDecimal; First, Count: SizeInt);
var
  Buffer: array[0..31] of Byte;
  Index, Size: SizeInt;
begin
  while Count > 0 do
  begin
    Size := Length(Buffer);
    if Count < Size then
      Size := Count;
    for Index := 0 to Size - 1 do
      Buffer[Index] := Ord('0') + DigitAt(Number, First + Index);
    AppendBytes(Text, @Buffer[0], Size, True);
    Inc(First, Size);
    Dec(Count, Size);
  end;
end;

{ Returns whether any digit is not zero. }
function SpellFinite(Value: Double; const Spec: TSpec; var Whole, Rest: string): Boolean;
var
  Number: TDecimal;
  Notation: TNotation;
  Point: SizeInt;
begin
  Notation := ChooseNotation(Number, Value, Spec);
  Point := Number.Point;
  if Notation.IsScientific then
    Point := 1;
  if Point <= 0 then
    AppendCode(Whole, Ord('0'));
  AppendDigits(Whole, Number, 0, Point);
  if (Notation.Places > 0) or Spec.IsAlternate then
    AppendCode(Rest, Ord('.'));
  AppendDigits(Rest, Number, Point, Notation.Places);
  if Notation.IsScientific then
    Rest := JoinThree(Rest, CharacterOf(Ord('e')), FormatInteger(Number.Point - 1, '+03'));
  Result := Number.Count > 0;
end;

function FormatFloat(Value: Double; const Spec: string): string;
const
  Unusual: array[Boolean] of AsciiString = ('inf', 'nan');
var
  Parsed: TSpec;
  Whole, Rest: string;
  IsNegative: Boolean;
begin
  Parsed := ReadSpec(Spec);
  if Parsed.Kind = '%' then
    Value := Value * 100;
  IsNegative := (BitsOf(Value) and SignBit <> 0) and not IsNan(Value);
  Whole := '';
  Rest := '';
  if not IsFinite(Value) then
    Pointer(Rest) := Pointer(Unusual[IsNan(Value)])
  else if not SpellFinite(Value, Parsed, Whole, Rest) and Parsed.HidesNegativeZero then
    IsNegative := False;
  if (Parsed.Kind in ['E', 'F', 'G']) and (Rest <> '') then
    Rest := RecasedAscii(Rest, ToUpper);
  if Parsed.Kind = '%' then
    AppendCode(Rest, Ord('%'));
  Result := LaidOut(IsNegative, '', Whole, Rest, Parsed);
end;
