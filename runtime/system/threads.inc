{ The state that each thread starts with, and the routines that forward to the
  thread manager. Thread variables are the platform's own, so the manager's
  routines for them are never called. }

procedure PrepareThread(Top: Pointer; Size: SizeUInt);
begin
  StackLength := Size;
  StackBottom := Top - Size;
  EnrolThread;
  SysInitStdIO;
end;

threadvar
  HasThreadServices: Boolean;

{ A manager's own thread may have been adopted before it calls InitThread. }
procedure StartThreadServices;
begin
  if HasThreadServices then
    Exit;
  HasThreadServices := True;
  if Assigned(MemoryManager.InitThread) then
    MemoryManager.InitThread();
  if Assigned(WideStringManager.ThreadInitProc) then
    WideStringManager.ThreadInitProc();
end;

procedure InitThread(StkLen: SizeUInt); noinline;
begin
  { The thread's routine is called from the same depth as this one. }
  PrepareThread(FrameAddress + 2 * SizeOf(Pointer), StkLen);
  InitFloatUnit;
  StartThreadServices;
  ThreadID := GetCurrentThreadId;
end;

procedure DoneThread;
begin
  if Assigned(WideStringManager.ThreadFiniProc) then
    WideStringManager.ThreadFiniProc();
  SysFlushStdIO;
  if Assigned(MemoryManager.DoneThread) then
    MemoryManager.DoneThread();
  EmptyBlockCaches;
  HasThreadServices := False;
  DismissThread;
end;

procedure FlushThread;
begin
  SysFlushStdIO;
end;

function GetThreadManager(var TM: TThreadManager): Boolean;
begin
  TM := ThreadManager;
  Result := True;
end;

function SetThreadManager(const NewTM: TThreadManager; var OldTM: TThreadManager): Boolean;
begin
  OldTM := ThreadManager;
  Result := SetThreadManager(NewTM);
end;

function SetThreadManager(const NewTM: TThreadManager): Boolean;
begin
  if Assigned(ThreadManager.DoneManager) and not ThreadManager.DoneManager() then
    Exit(False);
  ThreadManager := NewTM;
  Result := not Assigned(ThreadManager.InitManager) or ThreadManager.InitManager();
end;

function BeginThread(SA: Pointer; StackSize: SizeUInt; ThreadFunction: TThreadFunc; P: Pointer;
  CreationFlags: DWord; var ThreadID: TThreadID): TThreadID;
begin
  Result := ThreadManager.BeginThread(SA, StackSize, ThreadFunction, P, CreationFlags, ThreadID);
end;

function BeginThread(ThreadFunction: TThreadFunc; P: Pointer; var ThreadID: TThreadID;
  const StackSize: SizeUInt): TThreadID;
begin
  Result := BeginThread(nil, StackSize, ThreadFunction, P, 0, ThreadID);
end;

function BeginThread(ThreadFunction: TThreadFunc; P: Pointer; var ThreadID: TThreadID): TThreadID;
begin
  Result := BeginThread(ThreadFunction, P, ThreadID, DefaultStackSize);
end;

function BeginThread(ThreadFunction: TThreadFunc; P: Pointer): TThreadID;
var
  Started: TThreadID;
begin
  Result := BeginThread(ThreadFunction, P, Started);
end;

function BeginThread(ThreadFunction: TThreadFunc): TThreadID;
begin
  Result := BeginThread(ThreadFunction, nil);
end;

procedure EndThread(ExitCode: DWord);
begin
  ThreadManager.EndThread(ExitCode);
end;

procedure EndThread;
begin
  EndThread(0);
end;

function SuspendThread(ThreadHandle: TThreadID): DWord;
begin
  Result := ThreadManager.SuspendThread(ThreadHandle);
end;

function ResumeThread(ThreadHandle: TThreadID): DWord;
begin
  Result := ThreadManager.ResumeThread(ThreadHandle);
end;

function CloseThread(ThreadHandle: TThreadID): DWord;
begin
  Result := ThreadManager.CloseThread(ThreadHandle);
end;

function KillThread(ThreadHandle: TThreadID): DWord;
begin
  Result := ThreadManager.KillThread(ThreadHandle);
end;

procedure ThreadSwitch;
begin
  ThreadManager.ThreadSwitch();
end;

function WaitForThreadTerminate(ThreadHandle: TThreadID; TimeoutMs: LongInt): DWord;
begin
  Result := ThreadManager.WaitForThreadTerminate(ThreadHandle, TimeoutMs);
end;

function ThreadSetPriority(ThreadHandle: TThreadID; Prio: LongInt): Boolean;
begin
  Result := ThreadManager.ThreadSetPriority(ThreadHandle, Prio);
end;

function ThreadGetPriority(ThreadHandle: TThreadID): LongInt;
begin
  Result := ThreadManager.ThreadGetPriority(ThreadHandle);
end;

threadvar
  IsNameless: Boolean;

{ Meanwhile the calling thread has an ID that belongs to no thread. }
procedure SetThreadNameless(Value: Boolean); [public, alias: 'WAGER_SET_THREAD_NAMELESS'];
begin
  IsNameless := Value;
end;

function GetCurrentThreadId: TThreadID;
begin
  if IsNameless then
    Exit(High(TThreadID));
  Result := ThreadManager.GetCurrentThreadId();
end;

function GetThreadID: TThreadID;
begin
  Result := ThreadID;
end;

procedure SetThreadDebugName(ThreadHandle: TThreadID; const ThreadName: AnsiString);
begin
  if Assigned(ThreadManager.SetThreadDebugNameA) then
    ThreadManager.SetThreadDebugNameA(ThreadHandle, ThreadName);
end;

procedure SetThreadDebugName(ThreadHandle: TThreadID; const ThreadName: UnicodeString);
begin
  if Assigned(ThreadManager.SetThreadDebugNameU) then
    ThreadManager.SetThreadDebugNameU(ThreadHandle, ThreadName);
end;

procedure InitCriticalSection(var CS: TRTLCriticalSection);
begin
  ThreadManager.InitCriticalSection(CS);
end;

procedure DoneCriticalSection(var CS: TRTLCriticalSection);
begin
  ThreadManager.DoneCriticalSection(CS);
end;

procedure EnterCriticalSection(var CS: TRTLCriticalSection);
begin
  ThreadManager.EnterCriticalSection(CS);
end;

procedure LeaveCriticalSection(var CS: TRTLCriticalSection);
begin
  ThreadManager.LeaveCriticalSection(CS);
end;

function TryEnterCriticalSection(var CS: TRTLCriticalSection): LongInt;
begin
  Result := ThreadManager.TryEnterCriticalSection(CS);
end;

function BasicEventCreate(EventAttributes: Pointer; AManualReset, InitialState: Boolean;
  const Name: AnsiString): PEventState;
begin
  Result := ThreadManager.BasicEventCreate(EventAttributes, AManualReset, InitialState, Name);
end;

procedure BasicEventDestroy(State: PEventState);
begin
  ThreadManager.BasicEventDestroy(State);
end;

procedure BasicEventResetEvent(State: PEventState);
begin
  ThreadManager.BasicEventResetEvent(State);
end;

procedure BasicEventSetEvent(State: PEventState);
begin
  ThreadManager.BasicEventSetEvent(State);
end;

function BasicEventWaitFor(Timeout: Cardinal; State: PEventState
  {$if FPC_FULLVERSION >= 30203}; UseComWait: Boolean{$endif}): LongInt;
begin
  Result := ThreadManager.BasicEventWaitFor(Timeout, State {$if FPC_FULLVERSION >= 30203}, UseComWait{$endif});
end;

function RTLEventCreate: PRTLEvent;
begin
  Result := ThreadManager.RTLEventCreate();
end;

procedure RTLEventDestroy(State: PRTLEvent);
begin
  ThreadManager.RTLEventDestroy(State);
end;

procedure RTLEventSetEvent(State: PRTLEvent);
begin
  ThreadManager.RTLEventSetEvent(State);
end;

procedure RTLEventResetEvent(State: PRTLEvent);
begin
  ThreadManager.RTLEventResetEvent(State);
end;

procedure RTLEventWaitFor(State: PRTLEvent);
begin
  ThreadManager.RTLEventWaitFor(State);
end;

procedure RTLEventWaitFor(State: PRTLEvent; Timeout: LongInt);
begin
  ThreadManager.RTLEventWaitForTimeout(State, Timeout);
end;

function GetCPUCount: LongWord;
begin
  Result := {$ifdef WINDOWS}ProcessorCount{$else}1{$endif};
end;
