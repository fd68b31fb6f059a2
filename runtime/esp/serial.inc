{ UART0's settings, and its bytes. }

function ConsoleHasByte: Boolean; external name 'WAGER_CONSOLE_HAS_BYTE';
function TakeConsoleByte: LongInt; external name 'WAGER_TAKE_CONSOLE_BYTE';
procedure SendConsoleByte(Value: Byte); external name 'WAGER_SEND_CONSOLE_BYTE';

const
  LowestBaud = 300;
  HighestBaud = 2500000;
  StopBitsShift = 4;

{ The divisor has four bits of fraction, which lie above its whole part. }
procedure SetDivisor(Hertz, Baud: LongWord);
var
  Sixteenths: LongWord;
begin
  Sixteenths := (Hertz * 16 + Baud div 2) div Baud;
  Volatile(UartDivisor) := Sixteenths shr 4 or (Sixteenths and 15) shl 20;
end;

{$ifdef ESP32C3}
function IsShifting: Boolean; inline;
begin
  Result := Volatile(UartMachines) shr 4 and 15 <> 0;
end;

{ The divisor has twelve bits, so a slow rate needs a slower clock. }
procedure SetBaud(Baud: LongWord);
const
  CrystalHertz = 40000000;
  LargestDivisor = 4095;
  SourceAndDivider = 1 shl 22 - 1;
  FromCrystal = 3 shl 20;
var
  Divider: LongWord;
begin
  Divider := CrystalHertz div Baud div LargestDivisor + 1;
  Change(UartClock, SourceAndDivider, FromCrystal or (Divider - 1) shl 12);
  SetDivisor(CrystalHertz div Divider, Baud);
end;

procedure SetStopBits(Count: LongInt);
begin
  Change(UartFrame, 3 shl StopBitsShift, (2 * Count - 1) shl StopBitsShift);
end;
{$else}
function IsShifting: Boolean; inline;
begin
  Result := Volatile(UartStatus) shr 24 and 15 <> 0;
end;

procedure SetBaud(Baud: LongWord);
const
  FromBus = 1 shl 27;
begin
  Change(UartFrame, FromBus, FromBus);
  SetDivisor(Megahertz * 1000000, Baud);
end;

{ The chip's own setting for two is faulty. A delay of one bit takes the second's place. }
procedure SetStopBits(Count: LongInt);
const
  DelaysAfterStop = 1 shl 2;
begin
  Change(UartFrame, 3 shl StopBitsShift, 1 shl StopBitsShift);
  Change(UartRs485, DelaysAfterStop, DelaysAfterStop * (Count - 1));
end;
{$endif}

procedure SetSerial(Baud, DataBits: LongInt; Parity: TParity; StopBits: LongInt);
const
  FrameBits = $0F;
  ParityCodes: array[TParity] of Byte = (0, 2, 3);
begin
  Require((Baud >= LowestBaud) and (Baud <= HighestBaud), 'the serial port has no baud rate', Baud);
  Require(DataBits in [5..8], 'the data bits must be 5 to 8, not', DataBits);
  Require(StopBits in [1..2], 'the stop bits must be 1 or 2, not', StopBits);
  { What has been written goes out as it was meant to. }
  while (Volatile(UartStatus) shr 16 and UartCountMask <> 0) or IsShifting do
    ;
  SetBaud(Baud);
  Change(UartFrame, FrameBits, ParityCodes[Parity] or (DataBits - 5) shl 2);
  SetStopBits(StopBits);
end;

function SerialAvailable: Boolean;
begin
  Result := ConsoleHasByte;
end;

function ReadSerial: Byte;
begin
  Result := TakeConsoleByte;
end;

procedure WriteSerial(Value: Byte);
begin
  SendConsoleByte(Value);
end;
