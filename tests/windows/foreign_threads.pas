{ %TARGET=win64 }
{ Threads that Windows starts can use strings, exceptions and the standard files, and are tidied up after. }
{$mode objfpc}{$H+}
uses
  Windows, SysUtils;

function QueueUserWorkItem(Work, Argument: Pointer; Flags: DWord): BOOL; stdcall; external 'kernel32';

const
  Workers = 4;

var
  Shared: string;
  Nowhere: PInteger = nil;
  Done: THandle;
  Sound, Started, Ended: LongInt;
  Manager: TMemoryManager;

procedure Churn;
var
  Copies: array[0..7] of string;
  Round: Integer;
begin
  for Round := 0 to 399999 do
    if Odd(Round shr 3) then
      Copies[Round and 7] := ''
    else
      Copies[Round and 7] := Shared;
end;

function Work(Unused: Pointer): DWord; stdcall;
begin
  Churn;
  try
    Nowhere^ := 1;
  except
    on EAccessViolation do
      if (ThreadID = GetCurrentThreadId) and (@Unused > StackBottom) and (@Unused < StackTop) then
        InterlockedIncrement(Sound);
  end;
  Result := 0;
  ReleaseSemaphore(Done, 1, nil);
end;

function Greet(Unused: Pointer): DWord; stdcall;
begin
  Write('hello from a thread');
  WriteLn;
  ExitThread(7);
  Result := 0;
end;

procedure CountStart;
begin
  InterlockedIncrement(Started);
end;

procedure CountEnd;
begin
  InterlockedIncrement(Ended);
end;

var
  Index: Integer;
  ID, Status: DWord;
  Thread: THandle;
begin
  Shared := StringOfChar('x', 5);
  Done := CreateSemaphore(nil, 0, Workers, nil);
  Thread := CreateThread(nil, 0, @Work, nil, 0, ID);
  for Index := 2 to Workers do
    QueueUserWorkItem(@Work, nil, 0);
  Churn;
  for Index := 1 to Workers do
    WaitForSingleObject(Done, INFINITE);
  WaitForSingleObject(Thread, INFINITE);
  WriteLn(Sound, ' sound workers, ', StringRefCount(Shared), ' reference');
  Flush(Output);

  GetMemoryManager(Manager);
  Manager.InitThread := @CountStart;
  Manager.DoneThread := @CountEnd;
  SetMemoryManager(Manager);
  Thread := CreateThread(nil, 0, @Greet, nil, 0, ID);
  WaitForSingleObject(Thread, INFINITE);
  GetExitCodeThread(Thread, Status);
  WriteLn('status ', Status, ', announced: ', Started > 0, ' ', Ended > 0);
end.
