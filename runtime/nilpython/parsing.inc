{ int(text) and float(text). A single underscore may stand between two digits. }

const
  NoDigit = 99;

function DigitValue(Symbol: Char): Byte;
begin
  case Symbol of
    '0'..'9': Result := Ord(Symbol) - Ord('0');
    'a'..'z': Result := Ord(Symbol) - Ord('a') + 10;
    'A'..'Z': Result := Ord(Symbol) - Ord('A') + 10;
  else
    Result := NoDigit;
  end;
end;

{ Returns whether the sign is a minus. }
function TakeSign(var Next: PChar): Boolean;
begin
  Result := Next^ = '-';
  if Next^ in ['+', '-'] then
    Inc(Next);
end;

function TakeDigit(var Next: PChar; Base: Byte; out Value: Byte): Boolean;
begin
  Value := DigitValue(Next^);
  Result := Value < Base;
  if Result then
    Inc(Next, 1 + Ord((Next[1] = '_') and (DigitValue(Next[2]) < Base)));
end;

{ The base that a prefix such as 0x names, if Base allows it. }
function TakePrefix(var Next: PChar; Base: Byte): Byte;
var
  Named: Byte;
begin
  Named := 0;
  if Next^ = '0' then
    case Next[1] of
      'b', 'B': Named := 2;
      'o', 'O': Named := 8;
      'x', 'X': Named := 16;
    end;
  Result := Base;
  if (Named <> 0) and (Base in [0, Named]) then
  begin
    Inc(Next, 2 + Ord(Next[2] = '_'));
    Result := Named;
  end
  else if Base = 0 then
    Result := 10;
end;

procedure FailInteger(const Text: string; Base: Int64); noreturn;
begin
  FailAbout(ValueError, JoinThree('invalid literal for int() with base ', IntegerText(Base), ': '),
    Text);
end;

{ Of Count digits that are known to be valid. }
function ParseLarge(Next: PChar; Count: SizeInt; Radix: Byte; IsNegative: Boolean): Int64;
var
  Block: PLarge;
  Group, Scale: TLimb;
  Value: Byte;
begin
  Block := NewLarge(Int64(Count) * (BsrByte(Radix) + 1) div LimbBits + 2, IsNegative);
  Block^.Count := 0;
  repeat
    Group := 0;
    Scale := 1;
    while (Scale < High(TLimb) div Radix) and TakeDigit(Next, Radix, Value) do
    begin
      Group := Group * Radix + Value;
      Scale := Scale * Radix;
    end;
    LimbsOf(Block)[Block^.Count] := ScaleLimbs(LimbsOf(Block), Block^.Count, Scale, Group);
    Inc(Block^.Count, Ord(LimbsOf(Block)[Block^.Count] <> 0));
  until Scale = 1;
  Result := Finished(Block);
end;

function ParseInteger(const Text: string; Base: Int64): Int64;
const
  LeastLarge = QWord(1) shl 55;
var
  Trimmed: string;
  Next, First: PChar;
  Radix, Value: Byte;
  Size: QWord;
  Count: SizeInt;
  IsNegative: Boolean;
begin
  if (Base = 1) or not IsBelow(Base, 37) then
    Throw(ValueError, 'int() base must be >= 2 and <= 36, or 0');
  Trimmed := WithAsciiDigits(StripSpaces(Text, True, True));
  Next := PChar(Trimmed);
  IsNegative := TakeSign(Next);
  Radix := TakePrefix(Next, Base);
  First := Next;
  Size := 0;
  Count := 0;
  while TakeDigit(Next, Radix, Value) do
  begin
    if Size < LeastLarge then
      Size := Size * Radix + Value;
    Inc(Count);
  end;
  if (Next = First) or (Next <> PChar(Trimmed) + Length(Trimmed)) then
    FailInteger(Text, Base);
  { With base 0 the text is a literal, in which only zero may start with a zero. }
  if (Base = 0) and (Radix = 10) and (First^ = '0') and (Size <> 0) then
    FailInteger(Text, Base);
  if Size >= LeastLarge then
  begin
    CheckDigitCount(Count * Ord(PopCnt(Radix) > 1), True);
    Exit(ParseLarge(First, Count, Radix, IsNegative));
  end;
  Result := Int64(Size);
  if IsNegative then
    Result := -Result;
end;

function KeepLiteral(var Kept: Int64; const Digits: string): Int64; noinline;
begin
  Result := ParseInteger(Digits, 0);
  KeepForEver(Result);
  Kept := Result;
end;

function LargeLiteral(var Kept: Int64; const Digits: string): Int64;
begin
  Result := Kept;
  if Rarely(Result = 0) then
    Result := KeepLiteral(Kept, Digits);
end;

{ Returns whether there were any. Digits beyond the capacity only break ties. }
function TakeDigits(var Next: PChar; var Number: TDecimal; AreWhole: Boolean): Boolean;
var
  Value: Byte;
begin
  Result := False;
  while TakeDigit(Next, 10, Value) do
  begin
    Result := True;
    Inc(Number.Point, Ord(AreWhole));
    if (Value = 0) and (Number.Count = 0) then
      Dec(Number.Point)
    else if Number.Count < DecimalCapacity then
    begin
      Number.Digits[Number.Count] := Value;
      Inc(Number.Count);
    end
    else if Value > 0 then
      Number.Digits[DecimalCapacity - 1] := 1;
  end;
end;

function TakeExponent(var Next: PChar; var Point: SizeInt): Boolean;
const
  Endless = 100000000;
var
  Size: SizeInt;
  Value: Byte;
  IsNegative: Boolean;
begin
  IsNegative := TakeSign(Next);
  Size := 0;
  Result := False;
  while TakeDigit(Next, 10, Value) do
  begin
    Result := True;
    if Size < Endless then
      Size := 10 * Size + Value;
  end;
  if IsNegative then
    Size := -Size;
  Inc(Point, Size);
end;

function TakeDecimal(var Next: PChar; out Number: TDecimal): Boolean;
begin
  Number.Count := 0;
  Number.Point := 0;
  Result := TakeDigits(Next, Number, True);
  if Next^ = '.' then
  begin
    Inc(Next);
    Result := TakeDigits(Next, Number, False) or Result;
  end;
  if Result and (Next^ in ['e', 'E']) then
  begin
    Inc(Next);
    Result := TakeExponent(Next, Number.Point);
  end;
  TrimZeros(Number);
end;

function ParseFloat(const Text: string): Double;
var
  Trimmed, Name: string;
  Next, Stop: PChar;
  Number: TDecimal;
  IsNegative: Boolean;
begin
  Trimmed := WithAsciiDigits(StripSpaces(Text, True, True));
  Next := PChar(Trimmed);
  Stop := Next + Length(Trimmed);
  IsNegative := TakeSign(Next);
  Name := '';
  if (Next^ in ['i', 'I', 'n', 'N']) then
    Name := RecasedAscii(TextOf(Next, Stop - Next), ToLower);
  if SameText(Name, 'inf') or SameText(Name, 'infinity') then
    Result := FloatOf(InfinityBits)
  else if SameText(Name, 'nan') then
    Result := NotANumber
  else if TakeDecimal(Next, Number) and (Next = Stop) then
    Result := NearestFloat(Number)
  else
    FailAbout(ValueError, 'could not convert string to float: ', Text);
  if IsNegative then
    Result := -Result;
end;
