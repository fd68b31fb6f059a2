{ %TARGET=linux }
{ A program with no threads may still have a signal handler. }
{$mode objfpc}
uses BaseUnix;

var
  Received: Double;
  Rounds: Int64;

procedure Handle(Signal: LongInt); cdecl;
begin
  Received := Signal;
end;

begin
  FpSignal(SIGALRM, @Handle);
  FpAlarm(1);
  while Received = 0 do
    Inc(Rounds);
  WriteLn(Received:0:0);
end.
