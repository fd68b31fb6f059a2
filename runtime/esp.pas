{ The pins, time, serial port and timer interrupt of an ESP32 or ESP32-C3. }
unit Esp;

{$mode objfpc}
{$I-,Q-,R-}

{$ifndef EMBEDDED}
  {$fatal unit Esp is for the chips: build with --target=esp32c3 or --target=esp32}
{$endif}
{$ifdef WAGER_BOARD_QEMU}
  {$fatal unit Esp needs a chip's devices, which the emulated board lacks: use `wager flash`}
{$endif}

interface

type
  TPinMode = (pmInput, pmInputPullUp, pmInputPullDown, pmOutput, pmOpenDrain);
  TParity = (paNone, paEven, paOdd);

{ A pin is a GPIO number. A number or a setting that the chip lacks is a range error. }
procedure SetPinMode(Pin: LongInt; Mode: TPinMode);
procedure WritePin(Pin: LongInt; IsHigh: Boolean);
procedure TogglePin(Pin: LongInt);
function ReadPin(Pin: LongInt): Boolean;

{ Since the chip started. }
function Microseconds: Int64;
function Milliseconds: Int64;
procedure Delay(Milliseconds: LongWord);
procedure DelayMicroseconds(Microseconds: LongWord);

{ The serial port is that of Input and Output. These routines pass bytes as they are. }
procedure SetSerial(Baud: LongInt; DataBits: LongInt = 8; Parity: TParity = paNone; StopBits: LongInt = 1);
function SerialAvailable: Boolean;
function ReadSerial: Byte;
procedure WriteSerial(Value: Byte);

{ ESP-IDF owns the interrupts of its projects. }
{$ifndef WAGER_BOARD_IDF}
type
  TTimerEvent = procedure of object;

{ There is one timer. Its handler interrupts the program at the end of each period. }
procedure StartTimer(PeriodInMicroseconds: Int64; Handler: TProcedure);
procedure StartTimer(PeriodInMicroseconds: Int64; Handler: TTimerEvent);
procedure StopTimer;
{ Holds the handler back. Pairs of these may nest. }
procedure DisableInterrupts;
procedure EnableInterrupts;
{$endif}

implementation

{$I esp/registers.inc}

procedure FailRangeCheck; external name 'FPC_RANGEERROR';
function ReadClock: QWord; external name 'WAGER_MICROSECONDS';
procedure Wait(Microseconds: QWord); external name 'WAGER_WAIT';

procedure Require(Condition: Boolean; const Complaint: ShortString; Value: Int64);
begin
  if Condition then
    Exit;
  WriteLn(StdErr, 'Esp: ', Complaint, ' ', Value);
  FailRangeCheck;
end;

procedure Change(var Register: LongWord; Mask, Bits: LongWord);
begin
  Volatile(Register) := Volatile(Register) and not Mask or Bits;
end;

function Microseconds: Int64;
begin
  Result := ReadClock;
end;

function Milliseconds: Int64;
begin
  Result := ReadClock div 1000;
end;

procedure Delay(Milliseconds: LongWord);
begin
  Wait(QWord(Milliseconds) * 1000);
end;

procedure DelayMicroseconds(Microseconds: LongWord);
begin
  Wait(Microseconds);
end;

{$I esp/pins.inc}
{$I esp/serial.inc}
{$ifndef WAGER_BOARD_IDF}
  {$I esp/timer.inc}

finalization
  StopTimer;
{$endif}
end.
