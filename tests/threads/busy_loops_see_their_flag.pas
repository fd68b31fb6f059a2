{ %SKIPTARGET=embedded }
{ A loop that counts while it waits still sees another thread's write. }
program busy_loops_see_their_flag;
{$mode objfpc}
uses
  {$ifdef unix}CThreads,{$endif} SysUtils, Classes;

type
  TCounter = class(TThread)
    Count: Int64;
    procedure Execute; override;
  end;

var
  Stage, Reached: LongInt;

function IsLastStage: Boolean;
begin
  Result := Stage = 2;
end;

procedure TCounter.Execute;
begin
  InterlockedIncrement(Reached);
  repeat
    Inc(Count);
  until Stage <> 0;
  InterlockedIncrement(Reached);
  while True do
  begin
    Inc(Count);
    if IsLastStage then
      Break;
  end;
  InterlockedIncrement(Reached);
  while not Terminated do
    Inc(Count);
end;

procedure AwaitLoop(Number: LongInt);
begin
  repeat
    Sleep(5);
  until Reached = Number;
  Sleep(5);
end;

var
  Counter: TCounter;
begin
  Counter := TCounter.Create(False);
  AwaitLoop(1);
  Stage := 1;
  AwaitLoop(2);
  Stage := 2;
  AwaitLoop(3);
  Counter.Terminate;
  Counter.WaitFor;
  WriteLn('all ', Reached, ' loops ended');
  Counter.Free;
end.
