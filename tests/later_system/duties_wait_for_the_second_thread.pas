{ %OPT=--fpc-source=fixes }
{ %TARGET=linux }
{$mode objfpc}
uses
  CThreads;

procedure First;
begin
  WriteLn('first ', IsMultiThread);
end;

procedure Second;
begin
  WriteLn('second ', IsMultiThread);
end;

function Idle(Argument: Pointer): PtrInt;
begin
  Result := 0;
end;

begin
  RegisterLazyInitThreadingProc(@First);
  RegisterLazyInitThreadingProc(@Second);
  WriteLn('registered');
  WaitForThreadTerminate(BeginThread(@Idle), 0);
  WaitForThreadTerminate(BeginThread(@Idle), 0);
  RegisterLazyInitThreadingProc(@First);
end.
