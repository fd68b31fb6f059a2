{ Dos for a chip with no operating system. It has a clock, which cannot be set, and neither files
  nor an environment. }
unit Dos;

{$mode objfpc}

interface

type
  SearchRec = record
    Attr: Byte;
    Time: LongInt;
    Size: LongInt;
    Name: string[255];
  end;

{$I dosh.inc}

implementation

{$define HAS_GETMSCOUNT}
{$I dos.inc}
{$I calendar.inc}

const
  FileNotFound = 2;
  InvalidHandle = 6;
  NoMoreFiles = 18;

function DosVersion: Word;
begin
  Result := 0;
end;

{ ---- The clock ---- }

function GetMsCount: Int64;
begin
  Result := MicrosecondsSinceStart div 1000;
end;

procedure GetDate(var Year, Month, MDay, WDay: Word);
var
  Moment: TMoment;
begin
  Moment := ThisMoment;
  Year := Moment.Year;
  Month := Moment.Month;
  MDay := Moment.Day;
  WDay := Moment.DayOfWeek;
end;

procedure GetTime(var Hour, Minute, Second, Sec100: Word);
var
  Moment: TMoment;
begin
  Moment := ThisMoment;
  Hour := Moment.Hour;
  Minute := Moment.Minute;
  Second := Moment.Second;
  Sec100 := Moment.Millisecond div 10;
end;

procedure SetDate(Year, Month, Day: Word);
begin
end;

procedure SetTime(Hour, Minute, Second, Sec100: Word);
begin
end;

{ ---- Files ---- }

function DiskFree(Drive: Byte): Int64;
begin
  Result := -1;
end;

function DiskSize(Drive: Byte): Int64;
begin
  Result := -1;
end;

procedure FindFirst(const Path: PathStr; Attr: Word; var F: SearchRec);
begin
  DosError := NoMoreFiles;
end;

procedure FindNext(var F: SearchRec);
begin
  DosError := NoMoreFiles;
end;

procedure FindClose(var F: SearchRec);
begin
end;

function FSearch(Path: PathStr; DirList: string): PathStr;
begin
  Result := '';
end;

procedure GetFAttr(var F; var Attr: Word);
begin
  Attr := 0;
  DosError := FileNotFound;
end;

procedure SetFAttr(var F; Attr: Word);
begin
  DosError := FileNotFound;
end;

procedure GetFTime(var F; var Time: LongInt);
begin
  Time := 0;
  DosError := InvalidHandle;
end;

procedure SetFTime(var F; Time: LongInt);
begin
  DosError := InvalidHandle;
end;

{ ---- Programs ---- }

procedure Exec(const Path: PathStr; const ComLine: ComStr);
begin
  DosError := FileNotFound;
end;

function EnvCount: LongInt;
begin
  Result := 0;
end;

function EnvStr(Index: LongInt): string;
begin
  Result := '';
end;

function GetEnv(EnvVar: string): string;
begin
  Result := '';
end;

end.
