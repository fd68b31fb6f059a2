{ %SKIPTARGET=win64 }
{ Sleep takes its time, and every clock sees that. }
program clock;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, Showing;

const
  Pause = 30;
  { The clocks round, each in its own way. }
  Least = 2 * Pause - 2;

var
  Ticks, ThreadTicks: QWord;
  ShortTicks, ShortThreadTicks: LongWord;
  Start, Today: TDateTime;
  Parts: TSystemTime;
begin
  Today := Date;
  Start := Now;
  Ticks := GetTickCount64;
  ThreadTicks := TThread.GetTickCount64;
  ShortTicks := GetTickCount;
  ShortThreadTicks := TThread.GetTickCount;
  Sleep(Pause);
  TThread.Sleep(Pause);
  TThread.SpinWait(10);
  Show('ticks', [GetTickCount64 - Ticks >= Least, TThread.GetTickCount64 - ThreadTicks >= Least,
    LongWord(GetTickCount - ShortTicks) >= Least, LongWord(TThread.GetTickCount - ShortThreadTicks) >= Least]);
  Show('now', [(Now - Start) * MSecsPerDay >= Least, Now - Start < 1 / HoursPerDay]);
  Show('parts', [Today >= UnixDateDelta, Start >= Today, Frac(Today), (Time >= 0) and (Time < 1)]);
  GetLocalTime(Parts);
  Show('local', [SystemTimeToDateTime(Parts) > Start, CurrentYear >= Parts.Year, GetLocalTimeOffset mod 15]);
end.
