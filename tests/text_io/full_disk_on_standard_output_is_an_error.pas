{ %TARGET=linux }
{ The child is `report > /dev/full`, with 5 KB of output. }
{$mode objfpc}{$H+}
uses BaseUnix;
var
  I: Integer;
  Status: cint;
begin
  if FpFork = 0 then
  begin
    FpDup2(FpOpen('/dev/full', O_WRONLY), 1);
    FpDup2(FpOpen('/dev/null', O_WRONLY), 2);
    for I := 1 to 500 do
      WriteLn('record ', I);
    Halt(0);
  end;
  FpWait(Status);
  WriteLn('exit status ', WExitStatus(Status));
end.
