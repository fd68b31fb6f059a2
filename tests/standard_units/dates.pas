{ %SKIPTARGET=win64 }
{ Dates and times: their parts, and their text. }
program dates;
{$mode objfpc}{$H+}

uses
  SysUtils, Showing;

var
  Moment, Other: TDateTime;
  Stamp: TTimeStamp;
  Parts: TSystemTime;
  A, B, C, D: Word;
  Iso: TFormatSettings;
  Text: string;

procedure TryParts;
begin
  Stamp := DateTimeToTimeStamp(Moment);
  Show('stamp', [Stamp.Date, Stamp.Time, TimeStampToDateTime(Stamp), TimeStampToMSecs(Stamp)]);
  Stamp := MSecsToTimeStamp(TimeStampToMSecs(Stamp) + 1000);
  Show('a second later', [Stamp.Date, Stamp.Time]);
  Show('try', [TryEncodeDate(2023, 2, 29, Other), TryEncodeTime(6, 0, 0, 0, Other), Other]);
  DecodeDate(Moment, A, B, C);
  Show('date', [A, B, C, DecodeDateFully(-1000.5, A, B, C, D), A, B, C, D]);
  IncAMonth(A, B, C, -14);
  Show('months', [A, B, C, IncMonth(Moment, 12), IsLeapYear(1900), DayOfWeek(Moment)]);
  DecodeTime(Moment, A, B, C, D);
  Show('time', [A, B, C, D]);
  DateTimeToSystemTime(Moment, Parts);
  Show('system time', [Parts.Year, Parts.Day, Parts.DayOfWeek, Parts.Millisecond, SystemTimeToDateTime(Parts)]);
  Other := Moment;
  ReplaceTime(Other, 0.25);
  ReplaceDate(Other, 100);
  Show('replaced', [Other]);
  { What a file's date is, is the system's own matter. }
  Show('file date', [DateTimeToStr(FileDateToDateTime(DateTimeToFileDate(Moment)))]);
end;

procedure TryWriting;
begin
  Show('text', [DateToStr(Moment), DateToStr(Moment, Iso), TimeToStr(Moment), TimeToStr(Moment, Iso),
    DateTimeToStr(Moment), DateTimeToStr(45000, Iso, True)]);
  Show('pattern', [FormatDateTime('dddd d mmmm yyyy "at" h:nn:ss.zzz am/pm', Moment),
    FormatDateTime('[h]:nn', 1.5, Iso, [fdoInterval])]);
  DateTimeToString(Text, 'ddd mmm yy', Moment);
  Show('into a variable', [Text]);
  DateTimeToString(Text, 'c', Moment, Iso);
  Show('into a variable', [Text]);
end;

generic procedure TryReading<TText>(const Date, Dotted, Time, DottedTime, Both, Wrong: TText);
var
  First, Second, Third: TDateTime;
begin
  Show('date', [StrToDate(Date), StrToDate(Dotted, '.'), StrToDate(Dotted, 'm/d/y', '.')]);
  Show('time', [StrToTime(Time), StrToTime(DottedTime, '.'), StrToDateTime(Both),
    StrToDateTime(Both, FormatSettings)]);
  Show('try date', [TryStrToDate(Date, First), First, TryStrToDate(Dotted, Second, '.'), Second,
    TryStrToDate(Dotted, Third, 'm/d/y', '.'), Third, TryStrToDate(Wrong, Other)]);
  Show('try time', [TryStrToTime(Time, First), First, TryStrToTime(DottedTime, Second, '.'), Second,
    TryStrToDateTime(Both, Third), Third]);
  Show('default', [StrToDateDef(Wrong, 1), StrToDateDef(Dotted, 2, '.'), StrToTimeDef(Wrong, 3),
    StrToTimeDef(DottedTime, 4, '.'), StrToDateTimeDef(Wrong, 5)]);
end;

begin
  Iso := FormatSettings;
  Iso.ShortDateFormat := 'yyyy/mm/dd';
  Moment := ComposeDateTime(EncodeDate(2024, 2, 29), EncodeTime(13, 45, 30, 250));
  TryParts;
  TryWriting;
  specialize TryReading<ShortString>('3-4-2021', '3.4.2021', '6:30', '6.30.15', '3-4-2021 18:00', '31-2-2021');
  specialize TryReading<AnsiString>('3-4-2021', '3.4.2021', '6:30', '6.30.15', '3-4-2021 18:00', '31-2-2021');
  Text := '2021-04-03';
  Show('with settings', [StrToDate(Text, Iso), StrToTime('6:00 PM', Iso), TryStrToDate(Text, Other, Iso),
    TryStrToTime('25:00', Other, Iso), TryStrToDateTime(Text + ' 3:00', Other, Iso), Other,
    StrToDateTimeDef(Text, 1, Iso)]);
  Show('counted', [StrToTime(PChar('6:00 and more'), 4), StrToDate(PChar(Text), 10, 'y/m/d')]);
  try
    EncodeDate(2023, 13, 1);
  except
    ShowFailure;
  end;
end.
