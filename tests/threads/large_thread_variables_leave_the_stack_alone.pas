{ %SKIPTARGET=embedded }
{ fpc keeps thread variables apart from the thread's stack. }
{$mode objfpc}
{$ifdef unix}
uses CThreads;
{$endif}
threadvar
  Scratch: array[0..5 * 1024 * 1024] of Byte;
var
  Ran: Boolean;

function Work(P: Pointer): PtrInt;
begin
  FillChar(Scratch, SizeOf(Scratch), 1);
  Ran := Scratch[Random(100)] = 1;
  Result := 0;
end;

var
  Thread: TThreadID;
begin
  Thread := BeginThread(@Work);
  if Thread <> 0 then
    WaitForThreadTerminate(Thread, 0);
  WriteLn('the thread ran: ', Ran);
end.
