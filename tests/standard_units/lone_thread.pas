{ What TThread does in a program that starts no thread. }
program lone_thread;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, Showing;

type
  TOpenThread = class(TThread);

  TNoter = class
    procedure Note;
  end;

procedure TNoter.Note;
begin
  WriteLn('noted');
end;

var
  Main: TOpenThread;
  Times: TThread.TSystemTimes;
  Noter: TNoter;
begin
  Noter := TNoter.Create;
  Main := TOpenThread(TThread.CurrentThread);
  TThread.Queue(nil, @Noter.Note);
  Main.Queue(@Noter.Note);
  Main.ForceQueue(@Noter.Note);
  TThread.RemoveQueuedEvents(@Noter.Note);
  Show('queued', [CheckSynchronize]);
  TThread.GetSystemTimes(Times);
  try
    TThread.SetReturnValue(1);
  except
    ShowFailure;
  end;
  try
    TThread.CheckTerminated;
  except
    ShowFailure;
  end;
  Main.Terminate;
  Show('terminated', [Main.Terminated, Main.ExternalThread]);
  Noter.Free;
end.
