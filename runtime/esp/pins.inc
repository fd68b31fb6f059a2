{ Pins. A pad reaches the GPIO registers through the IO multiplexer and the signal matrix. }

type
  { A bit for each of 32 pins. }
  TPinBank = record
    Levels, SetLevels, ClearLevels: LongWord;
  end;

const
  PadPullDown = 1 shl 7;
  PadPullUp = 1 shl 8;
  PadReads = 1 shl 9;
  PadUsualStrength = 2 shl 10;
  OpenDrain = 1 shl 2;

{$ifdef ESP32C3}
const
  { The others lead to the flash. }
  InputPins = [0..11, 18..21];
  OutputPins = InputPins;
  PadIsGpio = 1 shl 12;
  PlainOutputSignal = 128;

var
  Outputs: array[0..0] of TPinBank absolute $60004004;
  Drivers: array[0..0] of TPinBank absolute $60004020;
  Inputs: array[0..0] of LongWord absolute $6000403C;
  PinSettings: array[0..21] of LongWord absolute $60004074;
  OutputSignals: array[0..21] of LongWord absolute $60004554;
  Pads: array[0..21] of LongWord absolute $60009004;

procedure SetPad(Pin: LongInt; Settings: LongWord);
const
  UsbPins = [18, 19];
  UsbOwnsPads = 1 shl 14;
  UsbPullUp = 1 shl 9;
begin
  if Pin in UsbPins then
    Change(UsbPads, UsbOwnsPads or UsbPullUp, 0);
  Volatile(Pads[Pin]) := Settings;
end;
{$else}
const
  { The others lead to the flash, or do not exist. }
  OutputPins = [0..5, 12..23, 25..27, 32, 33];
  InputPins = OutputPins + [34..39];
  PadIsGpio = 2 shl 12;
  PlainOutputSignal = 256;

var
  Outputs: array[0..1] of TPinBank absolute $3FF44004;
  Drivers: array[0..1] of TPinBank absolute $3FF44020;
  Inputs: array[0..1] of LongWord absolute $3FF4403C;
  PinSettings: array[0..39] of LongWord absolute $3FF44088;
  OutputSignals: array[0..39] of LongWord absolute $3FF44530;
  Pads: array[0..36] of LongWord absolute $3FF49000;
  SleepPads: array[0..46] of LongWord absolute $3FF48400;

{ The pads that work in deep sleep have their resistors in the RTC's registers. }
procedure SetPad(Pin: LongInt; Settings: LongWord);
const
  PadOf: array[0..39] of Byte = (
    17, 34, 16, 33, 18, 27, 24, 25, 26, 21, 22, 23, 13, 14, 12, 15, 19, 20, 28, 29,
    30, 31, 32, 35, 0, 9, 10, 11, 0, 0, 0, 0, 7, 8, 5, 6, 1, 2, 3, 4);
  SleepPadOf: array[0..39] of Byte = (
    38, 0, 39, 0, 37, 0, 0, 0, 0, 0, 0, 0, 42, 41, 43, 40, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 33, 34, 44, 0, 0, 0, 0, 35, 35, 0, 0, 0, 0, 0, 0);
  PullUpBit: array[Boolean] of Byte = (27, 22);
var
  Pulls, Shift: LongWord;
begin
  Volatile(Pads[PadOf[Pin]]) := Settings;
  if SleepPadOf[Pin] = 0 then
    Exit;
  Pulls := Ord(Settings and PadPullUp <> 0) + 2 * Ord(Settings and PadPullDown <> 0);
  Shift := PullUpBit[Pin = 32];
  Change(SleepPads[SleepPadOf[Pin]], 3 shl Shift, Pulls shl Shift);
end;
{$endif}

function BitOf(Pin: LongInt): LongWord; inline;
begin
  Result := LongWord(1) shl (Pin and 31);
end;

procedure SetBit(var Bank: TPinBank; Pin: LongInt; IsSet: Boolean);
begin
  if IsSet then
    Volatile(Bank.SetLevels) := BitOf(Pin)
  else
    Volatile(Bank.ClearLevels) := BitOf(Pin);
end;

procedure RequireInput(Pin: LongInt);
begin
  Require(Pin in InputPins, 'this chip has no free pin', Pin);
end;

procedure RequireOutput(Pin: LongInt);
begin
  Require(Pin in OutputPins, 'this chip cannot drive or pull pin', Pin);
end;

procedure SetPinMode(Pin: LongInt; Mode: TPinMode);
const
  Pulls: array[TPinMode] of LongWord = (0, PadPullUp, PadPullDown, 0, 0);
  Driving = [pmOutput, pmOpenDrain];
begin
  RequireInput(Pin);
  if Mode <> pmInput then
    RequireOutput(Pin);
  { In this order, the pin is never driven in a way that neither mode would. }
  if not (Mode in Driving) then
    SetBit(Drivers[Pin shr 5], Pin, False);
  Change(PinSettings[Pin], OpenDrain, OpenDrain * Ord(Mode = pmOpenDrain));
  Volatile(OutputSignals[Pin]) := PlainOutputSignal;
  if Mode in Driving then
    SetBit(Drivers[Pin shr 5], Pin, True);
  SetPad(Pin, PadIsGpio or PadUsualStrength or PadReads or Pulls[Mode]);
end;

procedure WritePin(Pin: LongInt; IsHigh: Boolean);
begin
  RequireOutput(Pin);
  SetBit(Outputs[Pin shr 5], Pin, IsHigh);
end;

procedure TogglePin(Pin: LongInt);
begin
  RequireOutput(Pin);
  SetBit(Outputs[Pin shr 5], Pin, Volatile(Outputs[Pin shr 5].Levels) and BitOf(Pin) = 0);
end;

function ReadPin(Pin: LongInt): Boolean;
begin
  RequireInput(Pin);
  Result := Volatile(Inputs[Pin shr 5]) and BitOf(Pin) <> 0;
end;
