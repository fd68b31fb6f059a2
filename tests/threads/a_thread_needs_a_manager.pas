{ %TARGET=linux }
{ %RESULT=232 }
{ %CPU=x86_64,i386,aarch64,arm }
program AThreadNeedsAManager;
{$mode objfpc}

function Work(Argument: Pointer): PtrInt;
begin
  Result := 0;
end;

var
  Lock: TRTLCriticalSection;

begin
  InitCriticalSection(Lock);
  EnterCriticalSection(Lock);
  WriteLn('locks work without one');
  BeginThread(@Work);
  WriteLn('not reached');
end.
