{ The clocks of the module time. A bare machine has one for all, which starts with it. }

{$ifdef UNIX}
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
