{ The supplement of Classes: TThread's methods for closures. }
unit Wager.Threads;

{$mode delphi}

interface

uses
  Classes;

type
  TThreadProcedure = reference to procedure;

  TThreadSupplement = class(TThread)
    class function CreateAnonymousThread(const Action: TThreadProcedure): TThread; overload; static;
    class procedure Synchronize(Thread: TThread; const Action: TThreadProcedure); overload; static;
    class procedure Queue(Thread: TThread; const Action: TThreadProcedure); overload; static;
    class procedure ForceQueue(Thread: TThread; const Action: TThreadProcedure); overload; static;
    procedure Synchronize(const Action: TThreadProcedure); overload;
    procedure Queue(const Action: TThreadProcedure); overload;
    procedure ForceQueue(const Action: TThreadProcedure); overload;
  end;

implementation

type
  TClosureThread = class(TThread)
    Action: TThreadProcedure;
    procedure Execute; override;
  end;

  { A closure in TThread's queue, which holds only a method pointer, and drops it
    unannounced when its thread is freed. So all that wait are also in a list,
    in the order of that queue: when one runs, those before it were dropped. }
  TErrand = class
    Action: TThreadProcedure;
    Next: TErrand;
    procedure Run;
  end;

  { Frees, as the program ends, those that never ran. }
  TErrands = class(TInterfacedObject)
    First, Last: TErrand;
    destructor Destroy; override;
  end;

var
  Errands: TErrands;
  ErrandsOwner: IInterface;
  Busy: LongInt;

procedure Lock;
begin
  while InterlockedExchange(Busy, 1) <> 0 do
    ThreadSwitch;
end;

procedure Unlock;
begin
  InterlockedExchange(Busy, 0);
end;

{ Frees the errands from First on, up to Stop. }
procedure FreeErrands(First, Stop: TErrand);
begin
  while First <> Stop do
  begin
    var Done := First;
    First := First.Next;
    Done.Free;
  end;
end;

destructor TErrands.Destroy;
begin
  FreeErrands(First, nil);
  inherited;
end;

procedure TErrand.Run;
begin
  Lock;
  var Dropped := Errands.First;
  Errands.First := Next;
  Unlock;
  try
    FreeErrands(Dropped, Self);
    Action();
  finally
    Free;
  end;
end;

procedure SetThreadNameless(Value: Boolean); external name 'WAGER_SET_THREAD_NAMELESS';

{ Freeing a TThread also drops all that its thread has queued, for whomever. In Delphi a thread
  may queue its result for nobody and then end, so the queue is not told who calls. }
procedure Enqueue(Thread: TThread; const Action: TThreadProcedure);
begin
  var Errand := TErrand.Create;
  Errand.Action := Action;
  Lock;
  try
    if Errands = nil then
    begin
      Errands := TErrands.Create;
      ErrandsOwner := Errands;
    end;
    if Errands.First = nil then
      Errands.First := Errand
    else
      Errands.Last.Next := Errand;
    Errands.Last := Errand;
    SetThreadNameless(True);
    TThread.ForceQueue(Thread, Errand.Run);
  finally
    SetThreadNameless(False);
    Unlock;
  end;
end;

procedure TClosureThread.Execute;
begin
  Action();
end;

class function TThreadSupplement.CreateAnonymousThread(const Action: TThreadProcedure): TThread;
begin
  var Thread := TClosureThread.Create(True);
  Thread.Action := Action;
  Thread.FreeOnTerminate := True;
  Result := Thread;
end;

class procedure TThreadSupplement.Synchronize(Thread: TThread; const Action: TThreadProcedure);
begin
  TThread.Synchronize(Thread, Action.Invoke);
end;

class procedure TThreadSupplement.Queue(Thread: TThread; const Action: TThreadProcedure);
begin
  if GetCurrentThreadId = MainThreadID then
    Action()
  else
    Enqueue(Thread, Action);
end;

{ As for a method, nothing waits in a program that has never had a thread. }
class procedure TThreadSupplement.ForceQueue(Thread: TThread; const Action: TThreadProcedure);
begin
  if (GetCurrentThreadId = MainThreadID) and not IsMultiThread then
    Action()
  else
    Enqueue(Thread, Action);
end;

procedure TThreadSupplement.Synchronize(const Action: TThreadProcedure);
begin
  Synchronize(Self, Action);
end;

procedure TThreadSupplement.Queue(const Action: TThreadProcedure);
begin
  Queue(Self, Action);
end;

procedure TThreadSupplement.ForceQueue(const Action: TThreadProcedure);
begin
  ForceQueue(Self, Action);
end;

end.
