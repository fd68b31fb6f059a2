{ The threads that System has prepared. }

procedure EnrolThread;
begin
end;

procedure DismissThread;
begin
end;

procedure OpenEnrolment;
begin
end;

procedure CloseEnrolment;
begin
end;

procedure MeetThread; compilerproc;
begin
end;

procedure NoteThreadEvent(Instance: Pointer; Reason: LongWord; Reserved: Pointer); stdcall; [public, alias: 'WAGER_THREAD_EVENT'];
begin
end;
