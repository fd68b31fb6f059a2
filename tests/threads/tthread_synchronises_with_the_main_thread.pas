{ %CPU=x86_64,i386,aarch64,arm }
program TThreadSynchronisesWithTheMainThread;
{$mode objfpc}{$H+}

uses
  {$ifdef unix}CThreads,{$endif} SysUtils, Classes, SyncObjs;

type
  TWorker = class(TThread)
    procedure Report;
    procedure Finished(Sender: TObject);
    procedure Execute; override;
  end;

var
  Go: TEvent;
  Done: Boolean;

procedure TWorker.Report;
begin
  WriteLn('on the main thread: ', GetCurrentThreadId = MainThreadID);
end;

procedure TWorker.Finished(Sender: TObject);
begin
  WriteLn(Exception(FatalException).Message);
  Done := True;
end;

procedure TWorker.Execute;
begin
  Go.WaitFor(INFINITE);
  Synchronize(@Report);
  raise Exception.Create('raised in the worker');
end;

var
  Worker: TWorker;

begin
  Go := TEvent.Create(nil, True, False, '');
  Worker := TWorker.Create(True);
  Worker.OnTerminate := @Worker.Finished;
  Worker.FreeOnTerminate := True;
  Worker.Start;
  WriteLn(Go.WaitFor(1));
  Go.SetEvent;
  while not Done do
    CheckSynchronize(10);
  WriteLn(Go.WaitFor(0));
end.
