{ Reals as text. A number is first rounded exactly to the significant digits of its type.
  Those digits are then rounded again and laid out for the width and precision asked for. }

const
  { What the compiler passes for a width or a precision that was left out. }
  NoWidth = -32767;
  NoPrecision = -1;

type
  TRealKind = (rkSingle, rkDouble, rkExtended, rkComp, rkCurrency);

  { The value 0.Digits * 10^Point. Zero has no digits. }
  TDecimal = record
    Negative: Boolean;
    Count, Point: SizeInt;
    Digits: array[0..35] of Byte;
  end;

const
  RealStyles: array[TRealKind] of record
    Digits, ExponentDigits: Byte;
  end = (
    (Digits: 10; ExponentDigits: 2),
    (Digits: 17; ExponentDigits: 3),
    (Digits: 21; ExponentDigits: 4),
    (Digits: 19; ExponentDigits: 4),
    (Digits: 19; ExponentDigits: 2));

{ Keeps the first Count digits, and adds one to the last of them if RoundUp. }
procedure CutDecimal(var Number: TDecimal; Count: SizeInt; RoundUp: Boolean);
const
  Redundant: array[Boolean] of Byte = (0, 9);
begin
  while (Count > 0) and (Number.Digits[Count - 1] = Redundant[RoundUp]) do
    Dec(Count);
  Number.Count := Count;
  if RoundUp and (Count > 0) then
    Inc(Number.Digits[Count - 1])
  else if RoundUp then
  begin
    Number.Digits[0] := 1;
    Number.Count := 1;
    Inc(Number.Point);
  end;
end;

{ Sets the digits to those of Source * 10^-Scale, using Source up. }
procedure TakeDigits(var Number: TDecimal; var Source: TBigNumber; Scale: SizeInt);
var
  First, Step: SizeInt;
  Group: LongWord;
begin
  First := Length(Number.Digits);
  while Source.Count > 0 do
  begin
    Group := BigDivide(Source, 1000000000);
    for Step := 1 to 9 do
    begin
      Dec(First);
      Number.Digits[First] := Group mod 10;
      Group := Group div 10;
    end;
  end;
  while (First < Length(Number.Digits)) and (Number.Digits[First] = 0) do
    Inc(First);
  Number.Count := Length(Number.Digits) - First;
  Number.Point := Number.Count - Scale;
  Move(Number.Digits[First], Number.Digits[0], Number.Count);
  CutDecimal(Number, Number.Count, False);
end;

{ Which way an exact tie in the last significant digit goes: to even, except below 4. There
  Free Pascal's output follows the error of a 96-bit product with 10^37, and so does this. }
function TieRoundsUp(Mantissa: QWord; Exponent: SizeInt; OddDigit: Boolean): Boolean;
const
  BitsBelowProduct = 54;
var
  Product: TBigNumber;
  Lost: QWord;
begin
  if Exponent + SizeInt(BsrQWord(Mantissa)) >= 2 then
    Exit(OddDigit);
  BigAssign(Product, Mantissa shl (63 - BsrQWord(Mantissa)));
  BigScale(Product, -37, 37);
  Lost := BigLowBits(Product) shl (64 - BitsBelowProduct);
  if Lost = 0 then
    Result := OddDigit
  else
    Result := Int64(Lost) < 0;
end;

{ Rounds Mantissa * 2^Exponent to Count significant digits. }
procedure BinaryToDecimal(Mantissa: QWord; Exponent, Count: SizeInt; var Number: TDecimal);
const
  Log10Of2Scaled = 1292913986;
var
  Scaled: TBigNumber;
  Scale: SizeInt;
  Dropped: Byte;
begin
  BigAssign(Scaled, Mantissa);
  Scale := Count - SarInt64(Int64(Exponent + BigBitLength(Scaled) - 1) * Log10Of2Scaled, 32);
  BigScale(Scaled, Exponent, Scale);
  TakeDigits(Number, Scaled, Scale);
  if (Number.Count <= Count) and not Scaled.Inexact then
    Exit;
  Dropped := Number.Digits[Count];
  if (Dropped > 5) or ((Dropped = 5) and (Scaled.Inexact or (Number.Count > Count + 1) or
    TieRoundsUp(Mantissa, Exponent, Odd(Number.Digits[Count - 1])))) then
    CutDecimal(Number, Count, True)
  else
    Number.Count := Count;
end;

{ Whether the digits from First on read 4, then nines, then 8 or 9 and one more digit. Such a
  tail is taken for a half that binary could not hold: 1.005 rounds to 1.01. }
function IsNearlyHalf(const Number: TDecimal; First: SizeInt): Boolean;
var
  Index: SizeInt;
begin
  Result := (Number.Digits[First] = 4) and (Number.Count - First > 3) and
    (Number.Digits[Number.Count - 2] >= 8);
  if Result then
    for Index := First + 1 to Number.Count - 3 do
      if Number.Digits[Index] <> 9 then
        Exit(False);
end;

{ Rounds to Count digits, halves away from zero. }
procedure RoundDecimal(var Number: TDecimal; Count: SizeInt; Kind: TRealKind);
begin
  if Count < 0 then
    Number.Count := 0
  else if Count < Number.Count then
    CutDecimal(Number, Count, (Number.Digits[Count] >= 5) or
      ((Kind <> rkCurrency) and IsNearlyHalf(Number, Count)));
end;

procedure AppendChar(var Dest: ShortString; Symbol: Char); inline;
begin
  Inc(Dest[0]);
  Dest[Length(Dest)] := Symbol;
end;

{ Appends the digits from First up to Stop, with zeros where the number has none. }
procedure AppendDigits(var Dest: ShortString; const Number: TDecimal; First, Stop: SizeInt);
var
  Index: SizeInt;
begin
  for Index := First to Stop - 1 do
    if (Index >= 0) and (Index < Number.Count) then
      AppendChar(Dest, Chr(Ord('0') + Number.Digits[Index]))
    else
      AppendChar(Dest, '0');
end;

{ Fails if the result would not fit a ShortString. }
function LayOutFixed(Number: TDecimal; Precision: SizeInt; Kind: TRealKind;
  out Dest: ShortString): Boolean;
const
  MaxPrecision = 216;
var
  WholeDigits: SizeInt;
begin
  if Precision > MaxPrecision then
    Precision := MaxPrecision;
  RoundDecimal(Number, Number.Point + Precision, Kind);
  WholeDigits := 1;
  if (Number.Count > 0) and (Number.Point > 0) then
    WholeDigits := Number.Point;
  Dest := '';
  Result := Ord(Number.Negative) + WholeDigits + Ord(Precision > 0) + Precision <= High(Dest);
  if not Result then
    Exit;
  if Number.Negative then
    AppendChar(Dest, '-');
  AppendDigits(Dest, Number, Number.Point - WholeDigits, Number.Point);
  if Precision > 0 then
    AppendChar(Dest, '.');
  AppendDigits(Dest, Number, Number.Point, Number.Point + Precision);
end;

procedure AppendExponent(var Dest: ShortString; Exponent, Count: SizeInt);
const
  Signs: array[Boolean] of Char = ('+', '-');
var
  Index: SizeInt;
begin
  AppendChar(Dest, 'E');
  AppendChar(Dest, Signs[Exponent < 0]);
  Exponent := Abs(Exponent);
  Inc(Dest[0], Count);
  for Index := 0 to Count - 1 do
  begin
    Dest[Length(Dest) - Index] := Chr(Ord('0') + Exponent mod 10);
    Exponent := Exponent div 10;
  end;
end;

{ The characters of scientific form that are not digits of the mantissa. }
function ScientificOverhead(Kind: TRealKind): SizeInt;
begin
  Result := Length('-.E+') + RealStyles[Kind].ExponentDigits;
end;

procedure LayOutScientific(var Number: TDecimal; Width: SizeInt; Kind: TRealKind;
  out Dest: ShortString);
const
  Signs: array[Boolean] of Char = (' ', '-');
var
  Count: SizeInt;
begin
  Count := Width - ScientificOverhead(Kind);
  if (Width <= NoWidth) or ((Count > RealStyles[Kind].Digits) and (Kind <> rkCurrency)) then
    Count := RealStyles[Kind].Digits
  else if Count < 2 then
    Count := 2;
  RoundDecimal(Number, Count, Kind);
  if Number.Count = 0 then
    Number.Point := 1;
  Dest := Signs[Number.Negative];
  AppendDigits(Dest, Number, 0, 1);
  AppendChar(Dest, '.');
  AppendDigits(Dest, Number, 1, Count);
  AppendExponent(Dest, Number.Point - 1, RealStyles[Kind].ExponentDigits);
end;

function DecimalText(var Number: TDecimal; Width, Precision: SizeInt; Kind: TRealKind): ShortString;
var
  Bare: ShortString;
begin
  if Width > High(Bare) then
    Width := High(Bare);
  if (Precision < 0) or not LayOutFixed(Number, Precision, Kind, Bare) then
    LayOutScientific(Number, Width, Kind, Bare);
  AlignRight(Result, @Bare[1], Length(Bare), Width);
end;

function NonFiniteText(Special: TFloatSpecial; Width: SizeInt; Kind: TRealKind): ShortString;
const
  Names: array[fsInf..fsNaN] of string[4] = ('+Inf', '-Inf', 'Nan');
begin
  if Width <= NoWidth then
    Width := RealStyles[Kind].Digits + ScientificOverhead(Kind);
  AlignRight(Result, @Names[Special][1], Length(Names[Special]), Width);
end;

type
  { The fields of the widest real type. }
{$ifdef FPC_HAS_TYPE_EXTENDED}
  TValRealRec = TExtended80Rec;
{$else}
  TValRealRec = TDoubleRec;
{$endif}

const
{$ifdef FPC_HAS_TYPE_EXTENDED}
  ValRealBits = 64;
{$else}
  ValRealBits = 53;
{$endif}

function RealText(const Fields: TValRealRec; Width, Precision: SizeInt; Kind: TRealKind): ShortString;
var
  Number: TDecimal;
begin
  if Fields.SpecialType in [fsInf..fsNaN] then
    Exit(NonFiniteText(Fields.SpecialType, Width, Kind));
  Number.Negative := Fields.Sign;
  BinaryToDecimal(Fields.Mantissa(True), Fields.Exponent - (ValRealBits - 1),
    RealStyles[Kind].Digits, Number);
  Result := DecimalText(Number, Width, Precision, Kind);
end;

{ Kind is the ordinal of the TRealKind that Value was widened from. }
function StrReal(Value: ValReal; Width, Precision: SizeInt; Kind: Byte): ShortString; compilerproc;
var
  Fields: TValRealRec;
begin
  Fields.Value := Value;
  Result := RealText(Fields, Width, Precision, TRealKind(Kind));
end;

const
  CurrencyDecimals = 4;

function StrCurrency(Value: Currency; Width, Precision: SizeInt): ShortString; compilerproc;
var
  Units: Int64 absolute Value;
  Scaled: TBigNumber;
  Number: TDecimal;
begin
  Number.Negative := Units < 0;
  BigAssign(Scaled, QWord(Abs(Units)));
  TakeDigits(Number, Scaled, CurrencyDecimals);
  Result := DecimalText(Number, Width, Precision, rkCurrency);
end;
