{ The timer interrupt. Periods are counted on the clock, so they do not drift, and an alarm only says
  when to look at it. A period that ends while the handler still runs is left out. }

type
  TInterruptEntry = procedure; cdecl;

procedure HandleInterruptsWith(Handler: TInterruptEntry); external name 'WAGER_HANDLE_INTERRUPTS';
function MaskInterrupts: LongWord; cdecl; external name 'wager_mask_interrupts';
procedure RestoreInterrupts(Former: LongWord); cdecl; external name 'wager_restore_interrupts';

const
  { In microseconds. The program gets at least the shortest wait between two interrupts. }
  ShortestWait = 20;
  LongestWait = 1000000;

var
  { Zero while the timer is stopped. }
  Period: Int64;
  Due: Int64;
  TimerHandler: TProcedure;
  TimerEvent: TTimerEvent;
  MaskDepth: LongInt;
  StateBeforeMask: LongWord;

{$ifdef ESP32C3}
const
  { The start-up code's table has an entry for this one. }
  InterruptLine = 1;
  AlarmWorks = 1 shl 24;

var
  AlarmHigh: LongWord absolute $6002301C;
  AlarmLow: LongWord absolute $60023020;
  AlarmMode: LongWord absolute $60023034;
  AlarmLoad: LongWord absolute $60023050;
  AlarmInterrupts: LongWord absolute $60023064;
  AlarmAcknowledge: LongWord absolute $6002306C;
  AlarmLine: LongWord absolute $600C2094;
  EnabledLines: LongWord absolute $600C2104;
  EdgeLines: LongWord absolute $600C2108;
  LinePriorities: array[0..31] of LongWord absolute $600C2114;
  LowestPriority: LongWord absolute $600C2194;

procedure ConnectAlarm;
begin
  Volatile(AlarmMode) := 0;
  Volatile(AlarmLine) := InterruptLine;
  Volatile(LinePriorities[InterruptLine]) := 1;
  Volatile(LowestPriority) := 1;
  Change(EdgeLines, 1 shl InterruptLine, 0);
  Change(EnabledLines, 0, 1 shl InterruptLine);
  Change(AlarmInterrupts, 0, 1);
end;

procedure CancelAlarm;
begin
  Change(ClockSettings, AlarmWorks, 0);
  Volatile(AlarmAcknowledge) := 1;
end;

procedure SetAlarm(Now: Int64; Wait: LongWord);
var
  Ticks: QWord;
begin
  CancelAlarm;
  Ticks := (Now + Wait) * ClockTicksPerMicrosecond;
  Volatile(AlarmHigh) := Hi(Ticks);
  Volatile(AlarmLow) := Lo(Ticks);
  Volatile(AlarmLoad) := 1;
  Change(ClockSettings, 0, AlarmWorks);
end;
{$else}
{ The core's own timer. }
procedure InterruptAfter(Cycles: LongWord); cdecl; external name 'wager_interrupt_after';
procedure CancelAlarm; cdecl; external name 'wager_cancel_interrupt';

procedure ConnectAlarm; inline;
begin
end;

procedure SetAlarm(Now: Int64; Wait: LongWord);
begin
  InterruptAfter(Wait * Megahertz);
end;
{$endif}

procedure AwaitDue;
var
  Now, Wait: Int64;
begin
  Now := Microseconds;
  Wait := Due - Now;
  if Wait > LongestWait then
    Wait := LongestWait
  else if Wait < ShortestWait then
    Wait := ShortestWait;
  SetAlarm(Now, Wait);
end;

{ The handler may stop the timer, or start it anew. }
procedure OnAlarm; cdecl;
var
  Late: Int64;
begin
  if (Period > 0) and (Microseconds >= Due) then
  begin
    Inc(Due, Period);
    TimerHandler();
    Late := Microseconds - Due;
    if (Period > 0) and (Late >= 0) then
      Inc(Due, (Late div Period + 1) * Period);
  end;
  if Period > 0 then
    AwaitDue
  else
    CancelAlarm;
end;

procedure DisableInterrupts;
var
  Former: LongWord;
begin
  Former := MaskInterrupts;
  if MaskDepth = 0 then
    StateBeforeMask := Former;
  Inc(MaskDepth);
end;

procedure EnableInterrupts;
begin
  if MaskDepth = 0 then
    Exit;
  Dec(MaskDepth);
  if MaskDepth = 0 then
    RestoreInterrupts(StateBeforeMask);
end;

procedure StartTimer(PeriodInMicroseconds: Int64; Handler: TProcedure);
begin
  Require(PeriodInMicroseconds > 0, 'the timer has no period of', PeriodInMicroseconds);
  Require(Assigned(Handler), 'the timer has no handler for its period of', PeriodInMicroseconds);
  DisableInterrupts;
  HandleInterruptsWith(@OnAlarm);
  ConnectAlarm;
  TimerHandler := Handler;
  Period := PeriodInMicroseconds;
  Due := Microseconds + Period;
  AwaitDue;
  EnableInterrupts;
end;

procedure CallTimerEvent;
begin
  TimerEvent();
end;

procedure StartTimer(PeriodInMicroseconds: Int64; Handler: TTimerEvent);
begin
  StopTimer;
  TimerEvent := Handler;
  if Assigned(Handler) then
    StartTimer(PeriodInMicroseconds, @CallTimerEvent)
  else
    StartTimer(PeriodInMicroseconds, TProcedure(nil));
end;

procedure StopTimer;
begin
  if Period = 0 then
    Exit;
  DisableInterrupts;
  Period := 0;
  CancelAlarm;
  EnableInterrupts;
end;
