{ The date and time on a chip that knows neither: it starts as 1 January 1970 does. }

function MicrosecondsSinceStart: QWord; external name 'WAGER_MICROSECONDS';

type
  TMoment = record
    { Sunday is day 0 of the week. }
    Year, Month, Day, DayOfWeek: Word;
    Hour, Minute, Second, Millisecond: Word;
  end;

function DaysInMonth(Year, Month: Word): Word;
const
  Usual: array[1..12] of Byte = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31);
begin
  Result := Usual[Month];
  if (Month = 2) and (Year mod 4 = 0) and ((Year mod 100 <> 0) or (Year mod 400 = 0)) then
    Inc(Result);
end;

procedure FindDate(DaysSinceStart: LongWord; var Moment: TMoment);
const
  Thursday = 4;
begin
  Moment.DayOfWeek := (Thursday + DaysSinceStart) mod 7;
  Moment.Year := 1970;
  Moment.Month := 1;
  while DaysSinceStart >= DaysInMonth(Moment.Year, Moment.Month) do
  begin
    Dec(DaysSinceStart, DaysInMonth(Moment.Year, Moment.Month));
    Inc(Moment.Year, Moment.Month div 12);
    Moment.Month := Moment.Month mod 12 + 1;
  end;
  Moment.Day := DaysSinceStart + 1;
end;

function ThisMoment: TMoment;
const
  Day = 24 * 60 * 60 * 1000;
var
  Milliseconds: QWord;
  SinceMidnight: LongWord;
begin
  Milliseconds := MicrosecondsSinceStart div 1000;
  FindDate(Milliseconds div Day, Result);
  SinceMidnight := Milliseconds mod Day;
  Result.Hour := SinceMidnight div (60 * 60 * 1000);
  Result.Minute := SinceMidnight div (60 * 1000) mod 60;
  Result.Second := SinceMidnight div 1000 mod 60;
  Result.Millisecond := SinceMidnight mod 1000;
end;
