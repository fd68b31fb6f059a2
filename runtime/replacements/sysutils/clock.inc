{ Time, which is counted from the chip's start. }

procedure WaitFor(Microseconds: QWord); external name 'WAGER_WAIT';

procedure Sleep(Milliseconds: Cardinal);
begin
  if Assigned(SleepHandler) then
    SleepHandler(Milliseconds)
  else
    WaitFor(QWord(Milliseconds) * 1000);
end;

function GetTickCount64: QWord;
begin
  Result := MicrosecondsSinceStart div 1000;
end;

procedure GetLocalTime(var SystemTime: TSystemTime);
var
  Moment: TMoment;
begin
  Moment := ThisMoment;
  SystemTime.Year := Moment.Year;
  SystemTime.Month := Moment.Month;
  SystemTime.Day := Moment.Day;
  SystemTime.DayOfWeek := Moment.DayOfWeek;
  SystemTime.Hour := Moment.Hour;
  SystemTime.Minute := Moment.Minute;
  SystemTime.Second := Moment.Second;
  SystemTime.Millisecond := Moment.Millisecond;
end;
