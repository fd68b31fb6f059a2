{ SysUtils for a chip with no operating system: the library's portable part, over System's clock
  and console. }
unit SysUtils;

{$mode objfpc}{$H+}
{$modeswitch typehelpers}
{$modeswitch advancedrecords}

{ What the portable part leaves to this file. }
{$define HAS_SLEEP}
{$define HAS_OSERROR}
{$define HAS_GETTICKCOUNT64}
{$define HASCREATEGUID}
{$define SYSUTILS_HAS_FILEFLUSH_IMPL}
{$define SYSUTILS_HAS_ANSISTR_FILEUTIL_IMPL}
{$define SYSUTILS_HAS_ANSISTR_ENVVAR_IMPL}

interface

{$I sysutilh.inc}

var
  { If it is set, Sleep calls it and does not wait itself. }
  SleepHandler: procedure(Milliseconds: Cardinal) = nil;

implementation

uses
  SysConst;

{$I sysutils.inc}

{$I calendar.inc}
{$I sysutils/clock.inc}
{$I sysutils/failures.inc}
{$I sysutils/files.inc}
{$I sysutils/programs.inc}
{$I sysutils/guids.inc}

{ The letters are Latin-1's, as on Linux without cwstring. }
procedure FillCaseTables;
const
  FirstAccented = Low(CPISO88591UCT);
var
  Code: Integer;
begin
  for Code := 0 to FirstAccented - 1 do
  begin
    UpperCaseTable[Code] := UpCase(Chr(Code));
    LowerCaseTable[Code] := System.LowerCase(Chr(Code));
  end;
  Move(CPISO88591UCT, UpperCaseTable[FirstAccented], SizeOf(CPISO88591UCT));
  Move(CPISO88591LCT, LowerCaseTable[FirstAccented], SizeOf(CPISO88591LCT));
end;

procedure RingBell;
const
  Bell = #7;
begin
  Write(Bell);
  Flush(Output);
end;

initialization
  InitExceptions;
  InitInternationalGeneric;
  FillCaseTables;
  OnBeep := @RingBell;
finalization
  FreeTerminateProcs;
  DoneExceptions;
end.
