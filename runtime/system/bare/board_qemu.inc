{ The board routines of qemu's generic machines. The three standard handles are the emulator's. }

function EmulatorRead(Handle: THandle; Buffer: Pointer; Count: SizeInt): SizeInt; cdecl; external name 'wager_read';
function BoardWrite(Handle: THandle; Buffer: PByte; Count: SizeInt): SizeInt; cdecl; external name 'wager_write';
procedure StartBoard; cdecl; external name 'wager_open_console';

function BoardReceive: LongInt;
var
  Value: Byte;
begin
  Result := EndOfInput;
  if EmulatorRead(StdInputHandle, @Value, 1) = 1 then
    Result := Value;
end;

{$ifdef CPUXTENSA}
function CycleCount: LongWord; cdecl; external name 'wager_cycles';

var
  Cycles: QWord;

{ The machine's one clock has 32 bits, so a gap of 107 seconds between two readings is not seen. }
function BoardMicroseconds: QWord;
const
  Megahertz = 40;
begin
  Inc(Cycles, LongWord(CycleCount - Lo(Cycles)));
  Result := Cycles div Megahertz;
end;

function BoardNoise: LongWord; inline;
begin
  Result := CycleCount;
end;
{$else}
function BoardMicroseconds: QWord;
const
  Megahertz = 10;
var
  Clock: array[0..1] of LongWord absolute $0200BFF8;
begin
  repeat
    Result := QWord(Volatile(Clock[1])) shl 32;
    Result := Result or Volatile(Clock[0]);
  until Volatile(Clock[1]) = Hi(Result);
  Result := Result div Megahertz;
end;

function BoardNoise: LongWord; cdecl; external name 'wager_time_of_day';
{$endif}
