{ The clocks of the module time. On a bare machine all count from its start. }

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
function Microseconds: QWord; external name 'WAGER_MICROSECONDS';
procedure Wait(Microseconds: QWord); external name 'WAGER_WAIT';

function ReadClock(Clock: Int64): Double;
begin
  Result := Microseconds;
  Result := Result / 1e6;
end;

procedure Pause(Seconds: Double);
begin
  Wait(Round(Seconds * 1e6));
end;
{$endif}
