{ %CPU=x86_64,i386,aarch64,arm }
program AThreadEndsItself;
{$mode objfpc}

{$ifdef unix}
uses
  CThreads;
{$endif}

var
  Ending: PRTLEvent;

function Work(Argument: Pointer): PtrInt;
begin
  RTLEventSetEvent(Ending);
  EndThread(3);
  WriteLn('went on after its end');
  Result := 0;
end;

var
  Never: PRTLEvent;

begin
  Ending := RTLEventCreate;
  Never := RTLEventCreate;
  BeginThread(@Work);
  RTLEventWaitFor(Ending);
  RTLEventWaitFor(Never, 200);
  WriteLn('the program goes on');
end.
