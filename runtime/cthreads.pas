{ The thread manager for POSIX threads. Put it first in a program's uses clause.
  Windows has its manager from the start, and there this unit changes nothing. }
unit CThreads;

{$mode objfpc}{$H+}

interface

procedure SetCThreadManager;

implementation

{$ifdef WINDOWS}
procedure SetCThreadManager;
begin
end;
{$else}
{$I cthreads/posix.inc}

procedure SetCThreadManager;
begin
  SetThreadManager(Manager);
end;

initialization
  { The locks and events made so far are not real ones. }
  if ThreadingAlreadyUsed then
  begin
    WriteLn(StdErr, 'A unit used threads before cthreads started: put cthreads first in the uses clause.');
    RunError(211);
  end;
  MakeRoomForThreadVariables;
  SetCThreadManager;
{$endif}
end.
