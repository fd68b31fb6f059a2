{ The board routines of a real chip, which Espressif's second-stage bootloader has started. The
  console is UART0 as the bootloader left it, and on an ESP32-C3 the USB serial port too. }

{$I ../../esp/registers.inc}

procedure StartBoard; inline;
begin
  { The bootloader leaves this watchdog running. }
  Volatile(WatchdogLock) := WatchdogKey;
  Volatile(Watchdog) := 0;
  Volatile(WatchdogLock) := 0;
{$ifdef ESP32}
  Volatile(ClockSettings) := ClockCountsUp or (Megahertz shl ClockDividerShift);
  Volatile(ClockSettings) := ClockCountsUp or (Megahertz shl ClockDividerShift) or ClockRuns;
{$endif}
end;

{$ifdef ESP32C3}
var
  { How often to ask for room. It runs out once if no terminal listens, and later bytes do not wait. }
  UsbPatience: LongWord;

procedure SendToUsb(Value: Byte); inline;
const
  FullPatience = 65536;
begin
  while Volatile(UsbStatus) and UsbHasRoom = 0 do
  begin
    if UsbPatience = 0 then
      Exit;
    Dec(UsbPatience);
  end;
  UsbPatience := FullPatience;
  Volatile(UsbData) := Value;
end;
{$endif}

procedure BoardSend(Value: Byte);
const
  UartRoom = 126;
var
  Former: TInterruptState;
begin
  repeat
    Former := Shield;
    if Volatile(UartStatus) shr 16 and UartCountMask < UartRoom then
      Break;
    Unshield(Former);
  until False;
  Volatile(UartSent) := Value;
  Unshield(Former);
{$ifdef ESP32C3}
  SendToUsb(Value);
{$endif}
end;

procedure BoardFlush; inline;
begin
{$ifdef ESP32C3}
  Volatile(UsbStatus) := UsbFlush;
{$endif}
end;

{ A terminal needs a carriage return before each line feed. }
function BoardWrite(Handle: THandle; Buffer: PByte; Count: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
  begin
    if Buffer[Index] = 10 then
      BoardSend(13);
    BoardSend(Buffer[Index]);
  end;
  BoardFlush;
  Result := Count;
end;

function UartHasInput: Boolean; inline;
{$ifdef ESP32}
{ Its count can be wrong, so the queue's two ends are compared too. }
var
  Places: LongWord;
begin
  Places := Volatile(UartInputPlaces);
  Result := ((Places shr 2 xor Places shr 13) and $7FF <> 0) or (Volatile(UartStatus) and UartCountMask <> 0);
end;
{$else}
begin
  Result := Volatile(UartStatus) and UartCountMask <> 0;
end;
{$endif}

{ An interrupt in the middle of reading an ESP32's queue would halt its bus. }
function BoardReceive: LongInt;
var
  Former: TInterruptState;
begin
  Former := Shield;
  Result := NothingYet;
  if UartHasInput then
    Result := Volatile(UartReceived) and $FF
{$ifdef ESP32C3}
  else if Volatile(UsbStatus) and UsbHasInput <> 0 then
    Result := Volatile(UsbData) and $FF
{$endif};
  Unshield(Former);
end;

{ An interrupt's own reading would change the two halves. }
function BoardMicroseconds: QWord;
var
  Former: TInterruptState;
begin
  Former := Shield;
{$ifdef ESP32C3}
  Volatile(ClockRequest) := ClockUpdate or ClockIsValid;
  repeat
  until Volatile(ClockRequest) and ClockIsValid <> 0;
{$else}
  Volatile(ClockRequest) := 1;
  repeat
  until Volatile(ClockRequest) = 0;
{$endif}
  Result := Volatile(ClockLow);
  Result := Result or QWord(Volatile(ClockHigh)) shl 32;
{$ifdef ESP32C3}
  Result := Result div ClockTicksPerMicrosecond;
{$endif}
  Unshield(Former);
end;

function BoardNoise: LongWord; inline;
begin
  Result := Volatile(Noise);
end;
