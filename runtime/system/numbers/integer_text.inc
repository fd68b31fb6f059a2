{ Integers and Booleans as text: Str, Val, HexStr and kin. }

type
  { Room for any 64-bit integer in decimal, which is written from the end backwards. }
  TIntegerText = array[0..20] of Char;

const
  BooleanNames: array[Boolean] of string[5] = ('FALSE', 'TRUE');

{ Returns the index of the first digit. }
function FormatUnsigned(Value: QWord; out Digits: TIntegerText): SizeInt;
{$ifdef EMBEDDED}
{ A chip divides 64 bits slowly, and with much code. So this divides 16 at a time. }
var
  Parts: array[0..3] of Word absolute Value;
  Index: SizeInt;
  Rest: LongWord;
begin
  Result := Length(Digits);
  repeat
    Rest := 0;
    for Index := High(Parts) downto 0 do
    begin
      Rest := Rest shl 16 or Parts[Index];
      Parts[Index] := Rest div 10;
      Rest := Rest mod 10;
    end;
    Dec(Result);
    Digits[Result] := Chr(Ord('0') + Rest);
  until Value = 0;
end;
{$else}
const
  DigitPairs: array[0..199] of Char =
    '00010203040506070809101112131415161718192021222324' +
    '25262728293031323334353637383940414243444546474849' +
    '50515253545556575859606162636465666768697071727374' +
    '75767778798081828384858687888990919293949596979899';
var
  Quotient: QWord;
  Pair: SizeInt;
begin
  Result := Length(Digits);
  repeat
    Quotient := Value div 100;
    Pair := 2 * SizeInt(Value - Quotient * 100);
    Dec(Result, 2);
    Digits[Result] := DigitPairs[Pair];
    Digits[Result + 1] := DigitPairs[Pair + 1];
    Value := Quotient;
  until Value = 0;
  if Pair < 20 then
    Inc(Result);
end;
{$endif}

function FormatSigned(Value: Int64; out Digits: TIntegerText): SizeInt;
begin
  if Value >= 0 then
    Exit(FormatUnsigned(QWord(Value), Digits));
  Result := FormatUnsigned(QWord(-Value), Digits) - 1;
  Digits[Result] := '-';
end;

{ Pads on the left to Width, as far as a ShortString allows. }
procedure AlignRight(out Dest: ShortString; Source: PChar; Count, Width: SizeInt);
begin
  if Width > High(Dest) then
    Width := High(Dest);
  if Width > Count then
    FillChar(Dest[1], Width - Count, ' ')
  else
    Width := Count;
  Move(Source^, Dest[Width - Count + 1], Count);
  Dest[0] := Chr(Width);
end;

function StrSigned(Value: Int64; Width: SizeInt): ShortString; compilerproc;
var
  Digits: TIntegerText;
  First: SizeInt;
begin
  First := FormatSigned(Value, Digits);
  AlignRight(Result, @Digits[First], Length(Digits) - First, Width);
end;

function StrUnsigned(Value: QWord; Width: SizeInt): ShortString; compilerproc;
var
  Digits: TIntegerText;
  First: SizeInt;
begin
  First := FormatUnsigned(Value, Digits);
  AlignRight(Result, @Digits[First], Length(Digits) - First, Width);
end;

function StrBoolean(Value: Boolean; Width: SizeInt): ShortString; compilerproc;
begin
  Value := Ord(Value) <> 0;
  AlignRight(Result, @BooleanNames[Value][1], Length(BooleanNames[Value]), Width);
end;

function PowerOfTwoDigits(Value: QWord; Count, BitsPerDigit: Byte): ShortString;
const
  Symbols: array[0..15] of Char = '0123456789ABCDEF';
var
  Index: SizeInt;
begin
  Result[0] := Chr(Count);
  for Index := Count downto 1 do
  begin
    Result[Index] := Symbols[Value and QWord(1 shl BitsPerDigit - 1)];
    Value := Value shr BitsPerDigit;
  end;
end;

function HexStr(Value: LongInt; Count: Byte): ShortString;
begin
  Result := PowerOfTwoDigits(LongWord(Value), Count, 4);
end;

function HexStr(Value: Int64; Count: Byte): ShortString;
begin
  Result := PowerOfTwoDigits(QWord(Value), Count, 4);
end;

function HexStr(Value: QWord; Count: Byte): ShortString;
begin
  Result := PowerOfTwoDigits(Value, Count, 4);
end;

function OctStr(Value: LongInt; Count: Byte): ShortString;
begin
  Result := PowerOfTwoDigits(LongWord(Value), Count, 3);
end;

function OctStr(Value: Int64; Count: Byte): ShortString;
begin
  Result := PowerOfTwoDigits(QWord(Value), Count, 3);
end;

function OctStr(Value: QWord; Count: Byte): ShortString;
begin
  Result := PowerOfTwoDigits(Value, Count, 3);
end;

function BinStr(Value: LongInt; Count: Byte): ShortString;
begin
  Result := PowerOfTwoDigits(LongWord(Value), Count, 1);
end;

function BinStr(Value: Int64; Count: Byte): ShortString;
begin
  Result := PowerOfTwoDigits(QWord(Value), Count, 1);
end;

function BinStr(Value: QWord; Count: Byte): ShortString;
begin
  Result := PowerOfTwoDigits(Value, Count, 1);
end;

function HexStr(Value: Pointer): ShortString;
begin
  Result := PowerOfTwoDigits(PtrUInt(Value), 2 * SizeOf(Pointer), 4);
end;

{ Val refuses a text of more than 255 characters at position 256, as it does 255 blanks. }
function ValSource(const Source: RawByteString): ShortString; compilerproc;
begin
  if Length(Source) <= High(Result) then
    AlignRight(Result, Pointer(Source), Length(Source), 0)
  else
    AlignRight(Result, nil, 0, High(Result));
end;

{ The character at Position, or #0 past the end. }
function CharAt(const Source: ShortString; Position: SizeInt): Char; inline;
begin
  if Position <= Length(Source) then
    Result := Source[Position]
  else
    Result := #0;
end;

function FirstNonBlank(const Source: ShortString): SizeInt;
begin
  Result := 1;
  while CharAt(Source, Result) in [' ', #9] do
    Inc(Result);
end;

{ Only an integer may follow a tab. }
function FirstNonSpace(const Source: ShortString): SizeInt;
begin
  Result := 1;
  while CharAt(Source, Result) = ' ' do
    Inc(Result);
end;

{ Steps over a sign and tells whether it was a minus. }
function TakeSign(const Source: ShortString; var Position: SizeInt): Boolean;
begin
  Result := CharAt(Source, Position) = '-';
  if CharAt(Source, Position) in ['+', '-'] then
    Inc(Position);
end;

function TakeRadix(const Source: ShortString; var Position: SizeInt): Byte;
begin
  if (CharAt(Source, Position) = '0') and (CharAt(Source, Position + 1) in ['x', 'X']) then
    Inc(Position);
  case CharAt(Source, Position) of
    '$', 'x', 'X': Result := 16;
    '&': Result := 8;
    '%': Result := 2;
  else
    Exit(10);
  end;
  Inc(Position);
end;

function DigitValue(Symbol: Char): Byte; inline;
begin
  case Symbol of
    '0'..'9': Result := Ord(Symbol) - Ord('0');
    'A'..'F': Result := Ord(Symbol) - Ord('A') + 10;
    'a'..'f': Result := Ord(Symbol) - Ord('a') + 10;
  else
    Result := High(Byte);
  end;
end;

{ Reads digits from position Code to the end or a #0. Leaves Code at 0, or at the first
  character that is no digit or takes the number past Limit. }
function TakeMagnitude(const Source: ShortString; Radix: Byte; Limit: QWord;
  var Code: SizeInt): QWord;
const
  SafeForAnyRadix = QWord(1) shl 58;
var
  Digit: Byte;
begin
  Result := 0;
  repeat
    Digit := DigitValue(CharAt(Source, Code));
    if (Digit >= Radix) or ((Result >= SafeForAnyRadix) and (Result > (Limit - Digit) div Radix)) then
      Exit(0);
    Result := Result * Radix + Digit;
{$if FPC_FULLVERSION >= 30301}
    if Result > Limit then
      Exit(0);
{$endif}
    Inc(Code);
  until CharAt(Source, Code) = #0;
  Code := 0;
end;

{ Digits in a radix other than ten give the bit pattern of an integer of Size bytes.
  Before 3.3.1, a number that is too large for them is cut short. }
function ValSigned(const Source: ShortString; Size: SizeInt; out Code: SizeInt): Int64; compilerproc;
var
  Negative: Boolean;
  Radix, SpareBits: Byte;
  Limit: QWord;
begin
  Code := FirstNonBlank(Source);
  Negative := TakeSign(Source, Code);
  Radix := TakeRadix(Source, Code);
  SpareBits := 64 - 8 * Size;
{$if FPC_FULLVERSION >= 30301}
  Limit := High(QWord) shr SpareBits;
  if Negative or (Radix = 10) then
    Limit := Limit shr 1 + QWord(Ord(Negative));
{$else}
  Limit := High(QWord);
  if Radix = 10 then
    Limit := QWord(High(Int64)) + QWord(Ord(Negative));
{$endif}
  Result := Int64(TakeMagnitude(Source, Radix, Limit, Code));
  if Negative then
    Result := -Result
  else if Radix <> 10 then
    Result := SarInt64(Result shl SpareBits, SpareBits);
end;

function ValUnsigned(const Source: ShortString; out Code: SizeInt): QWord; compilerproc;
var
  Negative: Boolean;
  Radix: Byte;
begin
  Code := FirstNonBlank(Source);
{$if FPC_FULLVERSION >= 30301}
  if CharAt(Source, Code) = '-' then
    Exit(0);
{$endif}
  Negative := TakeSign(Source, Code);
  Radix := TakeRadix(Source, Code);
  if not Negative then
    Exit(TakeMagnitude(Source, Radix, High(QWord), Code));
  while (Code < Length(Source)) and (Source[Code] = '0') do
    Inc(Code);
  Result := 0;
end;
