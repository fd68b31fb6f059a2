{ %TARGET=linux }
{ The child is `server > log`, ended by SIGTERM. fpc holds back at most 256 bytes. }
{$mode objfpc}{$H+}
uses BaseUnix;
var
  I: Integer;
  Status: cint;
  Info: Stat;
begin
  if FpFork = 0 then
  begin
    FpDup2(FpOpen('log.tmp', O_WRONLY or O_CREAT or O_TRUNC, &644), 1);
    for I := 1000 to 1999 do
      WriteLn('request ', I);
    FpKill(FpGetPid, SIGTERM);
  end;
  FpWait(Status);
  FpStat('log.tmp', Info);
  WriteLn('at most 256 bytes lost: ', Info.st_size >= 13000 - 256);
  FpUnlink('log.tmp');
end.
