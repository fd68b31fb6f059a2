{ The digits of large ints. As in CPython, there is a limit on decimal ones, which take quadratic time. }

const
  DigitSymbols: array[0..15] of Char = '0123456789abcdef';

var
  DigitLimit: Int64 = 4300;

function GetDigitLimit: Int64;
begin
  Result := DigitLimit;
end;

procedure SetDigitLimit(Limit: Int64);
begin
  DigitLimit := Limit;
end;

procedure CheckDigitCount(Count: Int64; SaysHowMany: Boolean);
var
  Detail: string;
begin
  if (DigitLimit = 0) or (Count <= DigitLimit) then
    Exit;
  Detail := '';
  if SaysHowMany then
    Detail := JoinThree(': value has ', IntegerText(Count), ' digits');
  Throw(ValueError, JoinAll(['Exceeds the limit (', IntegerText(DigitLimit), ' digits) for integer string conversion',
    Detail, '; use sys.set_int_max_str_digits() to increase the limit']));
end;

{ These two write backward from Stop, with some zeros in front, and give the start. }
function SpellDecimally(Block: PLarge; Stop: PChar): PChar;
const
  DigitsInLimb = 9;
var
  Rest: PLimb;
  Count, Index: SizeInt;
  Group: TLimb;
begin
  Result := Stop;
  Count := Block^.Count;
  Rest := AllocateLimbs(Count);
  Move(LimbsOf(Block)^, Rest^, Count * SizeOf(TLimb));
  while Count > 0 do
  begin
    Group := DivideByLimb(Rest, Rest, Count, 1000000000);
    Count := SignificantCount(Rest, Count);
    for Index := 1 to DigitsInLimb do
    begin
      Dec(Result);
      Result^ := DigitSymbols[Group mod 10];
      Group := Group div 10;
    end;
  end;
  FreeAside(Rest);
end;

function SpellByBits(Value: Int64; Width: SizeInt; Stop: PChar): PChar;
var
  Operand: TOperand;
  Bit: Int64;
begin
  Result := Stop;
  Unpack(Value, Operand);
  Bit := 0;
  while Bit < Int64(Operand.Count) * LimbBits do
  begin
    Dec(Result);
    Result^ := DigitSymbols[(LimbAt(Operand, Bit div LimbBits + 1) shl LimbBits or Operand.Limbs[Bit div LimbBits])
      shr (Bit mod LimbBits) and (1 shl Width - 1)];
    Inc(Bit, Width);
  end;
end;

{ Without a sign. The base is 2, 8, 10 or 16. }
function DigitsOfLarge(Value: Int64; Base: Byte): string;
var
  Room: string;
  First, Stop: PChar;
begin
  if Base = 10 then
    CheckDigitCount(BitLength(Value) div 4, False);
  Room := RepeatText('0', (BitLength(Value) + LimbBits) div BsrByte(Base) + 9);
  Stop := PChar(Room) + Length(Room);
  if Base = 10 then
    First := SpellDecimally(BlockOf(Value), Stop)
  else
    First := SpellByBits(Value, BsrByte(Base), Stop);
  while First^ = '0' do
    Inc(First);
  if Base = 10 then
    CheckDigitCount(Stop - First, False);
  SetBytes(Result, PByte(First), Stop - First, True);
end;
