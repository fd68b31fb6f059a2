{ The clocks of the module time. A bare machine has one for all, which starts with it. }

{$if defined(UNIX)}
type
  TInterval = record
    Seconds, Nanoseconds: PtrInt;
  end;

function LibcClockGettime(Clock: LongInt; out Time: TInterval): LongInt; cdecl;
  external 'c' name 'clock_gettime';
function LibcNanosleep(var Wanted, Remaining: TInterval): LongInt; cdecl;
  external 'c' name 'nanosleep';

function ReadClock(Clock: Int64): Double;
var
  Time: TInterval;
begin
  LibcClockGettime(Clock, Time);
  Result := Time.Nanoseconds;
  Result := Result / 1e9 + Time.Seconds;
end;

procedure Pause(Seconds: Double);
var
  Time: TInterval;
begin
  Time.Seconds := Trunc(Seconds);
  Time.Nanoseconds := Trunc(Frac(Seconds) * 1e9);
  LibcNanosleep(Time, Time);
end;
{$elseif defined(WINDOWS)}
procedure GetSystemTimePreciseAsFileTime(out Time: Int64); stdcall; external KernelDLL;
function QueryPerformanceCounter(out Count: Int64): LongBool; stdcall; external KernelDLL;
function QueryPerformanceFrequency(out Count: Int64): LongBool; stdcall; external KernelDLL;
function GetCurrentProcess: THandle; stdcall; external KernelDLL;
function GetProcessTimes(Process: THandle; out Started, Ended, InKernel, InProgram: Int64): LongBool; stdcall;
  external KernelDLL;
procedure Sleep(Milliseconds: DWord); stdcall; external KernelDLL;

function ReadClock(Clock: Int64): Double;
const
  { Windows counts tenths of microseconds from 1601. }
  UnixEpoch = 116444736000000000;
var
  Ticks, Frequency, Started, Ended, InKernel: Int64;
begin
  Frequency := 10000000;
  case Clock of
    0:
    begin
      GetSystemTimePreciseAsFileTime(Ticks);
      Dec(Ticks, UnixEpoch);
    end;
    1:
    begin
      QueryPerformanceFrequency(Frequency);
      QueryPerformanceCounter(Ticks);
    end;
  else
    GetProcessTimes(GetCurrentProcess, Started, Ended, InKernel, Ticks);
    Inc(Ticks, InKernel);
  end;
  Result := Ticks / Frequency;
end;

{ Sleep may return a tick early. }
procedure Pause(Seconds: Double);
const
  Steady = 1;
  LongestNap = 1000000;
var
  Deadline: Double;
begin
  Deadline := ReadClock(Steady) + Seconds;
  while Seconds > 0 do
  begin
    if Seconds > LongestNap then
      Seconds := LongestNap;
    Sleep(Trunc(Seconds * 1000) + 1);
    Seconds := Deadline - ReadClock(Steady);
  end;
end;
{$else}
function MicrosecondsSinceStart: QWord; external name 'WAGER_MICROSECONDS';
procedure WaitFor(Microseconds: QWord); external name 'WAGER_WAIT';

function ReadClock(Clock: Int64): Double;
begin
  Result := MicrosecondsSinceStart;
  Result := Result / 1e6;
end;

procedure Pause(Seconds: Double);
begin
  WaitFor(Round(Seconds * 1e6));
end;
{$endif}
