{ TThread on a chip with no operating system. None can be created, so the only instance is
  TThread.CurrentThread, which stands for the program itself. }

procedure RefuseThreads; noreturn;
begin
  raise ENoThreadSupport.Create('A chip with no operating system has no threads');
end;

procedure TThread.SysCreate(CreateSuspended: Boolean; const StackSize: SizeUInt);
begin
  RefuseThreads;
end;

{ It follows only a failed SysCreate, which leaves nothing to release. }
procedure TThread.SysDestroy;
begin
end;

procedure TThread.Suspend;
begin
  RefuseThreads;
end;

{ The program is running already. }
procedure TThread.Resume;
begin
end;

procedure TThread.SetSuspended(Value: Boolean);
begin
  if Value then
    Suspend;
end;

function TThread.WaitFor: Integer;
begin
  RefuseThreads;
end;

function TThread.GetPriority: TThreadPriority;
begin
  Result := tpNormal;
end;

{ With nothing else to run, every priority is the same. }
procedure TThread.SetPriority(Value: TThreadPriority);
begin
end;

{$if FPC_FULLVERSION < 30301}
procedure TThread.Terminate;
begin
  FTerminated := True;
  TerminatedSet;
end;
{$endif}

procedure TThread.CallOnTerminate;
begin
  OnTerminate(Self);
end;

procedure TThread.DoTerminate;
begin
  if Assigned(OnTerminate) then
    CallOnTerminate;
end;
