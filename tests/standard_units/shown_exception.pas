{ %SKIPTARGET=win64 }
{ ShowException, whose text has as many digits as an address. }
program shown_exception;
{$mode objfpc}{$H+}

uses
  SysUtils, Showing;

var
  Failure: Exception;
  Written: string;

procedure Capture(var Device: TextRec);
var
  Part: string;
begin
  SetString(Part, PChar(Device.BufPtr), Device.BufPos);
  Written := Written + Part;
  Device.BufPos := 0;
end;

var
  Console: TextRec;
begin
  Failure := Exception.Create('shown');
  Console := TextRec(Output);
  TextRec(Output).InOutFunc := @Capture;
  TextRec(Output).FlushFunc := @Capture;
  ShowException(Failure, nil);
  TextRec(Output) := Console;
  Show('written', [Written.Replace(HexStr(nil), 'nil')]);
  Failure.Free;
end.
