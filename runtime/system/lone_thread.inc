{ The thread manager of a program that has set none. Locks and events do
  nothing, as one thread has no need of them; what needs a second thread fails. }

const
  OnlyThreadID = 1;

procedure RefuseThreads;
begin
{$ifdef EMBEDDED}
  WriteLn(StdErr, 'This program uses threads, which a chip with no operating system does not have.');
  FailWithCode(232);
{$else}
  FailForWantOf('threads', 'cthreads', 232);
{$endif}
end;

procedure NoteThreadingUsed;
begin
  if IsMultiThread then
    RefuseThreads;
  ThreadingAlreadyUsed := True;
end;

function LoneBeginThread(SA: Pointer; StackSize: PtrUInt; ThreadFunction: TThreadFunc; P: Pointer;
  CreationFlags: DWord; var ThreadID: TThreadID): TThreadID;
begin
  RefuseThreads;
  Result := 0;
end;

procedure LoneEndThread(ExitCode: DWord);
begin
  RefuseThreads;
end;

function LoneControlThread(ThreadHandle: TThreadID): DWord;
begin
  RefuseThreads;
  Result := High(DWord);
end;

function LoneWaitForThread(ThreadHandle: TThreadID; TimeoutMs: LongInt): DWord;
begin
  RefuseThreads;
  Result := High(DWord);
end;

function LoneSetPriority(ThreadHandle: TThreadID; Prio: LongInt): Boolean;
begin
  RefuseThreads;
  Result := False;
end;

function LoneGetPriority(ThreadHandle: TThreadID): LongInt;
begin
  RefuseThreads;
  Result := -1;
end;

function LoneThreadID: TThreadID;
begin
  NoteThreadingUsed;
  Result := OnlyThreadID;
end;

procedure LoneCriticalSection(var CS);
begin
  NoteThreadingUsed;
end;

function LoneTryEnter(var CS): LongInt;
begin
  NoteThreadingUsed;
  Result := -1;
end;

function LoneCreateBasicEvent(EventAttributes: Pointer; ManualReset, InitialState: Boolean;
  const Name: AnsiString): PEventState;
begin
  NoteThreadingUsed;
  Result := nil;
end;

procedure LoneBasicEvent(State: PEventState);
begin
  NoteThreadingUsed;
end;

function LoneWaitForBasicEvent(Timeout: Cardinal; State: PEventState
  {$if FPC_FULLVERSION >= 30203}; UseComWait: Boolean{$endif}): LongInt;
begin
  NoteThreadingUsed;
  Result := -1;
end;

function LoneCreateEvent: PRTLEvent;
begin
  NoteThreadingUsed;
  Result := nil;
end;

procedure LoneEvent(Event: PRTLEvent);
begin
  NoteThreadingUsed;
end;

procedure LoneWaitForEvent(Event: PRTLEvent; Timeout: LongInt);
begin
  NoteThreadingUsed;
end;

var
  ThreadManager: TThreadManager = (
    InitManager: nil;
    DoneManager: nil;
    BeginThread: @LoneBeginThread;
    EndThread: @LoneEndThread;
    SuspendThread: @LoneControlThread;
    ResumeThread: @LoneControlThread;
    KillThread: @LoneControlThread;
    CloseThread: @LoneControlThread;
    ThreadSwitch: @RefuseThreads;
    WaitForThreadTerminate: @LoneWaitForThread;
    ThreadSetPriority: @LoneSetPriority;
    ThreadGetPriority: @LoneGetPriority;
    GetCurrentThreadId: @LoneThreadID;
    SetThreadDebugNameA: nil;
    SetThreadDebugNameU: nil;
    InitCriticalSection: @LoneCriticalSection;
    DoneCriticalSection: @LoneCriticalSection;
    EnterCriticalSection: @LoneCriticalSection;
    TryEnterCriticalSection: @LoneTryEnter;
    LeaveCriticalSection: @LoneCriticalSection;
    InitThreadVar: nil;
    RelocateThreadVar: nil;
    AllocateThreadVars: nil;
    ReleaseThreadVars: nil;
    BasicEventCreate: @LoneCreateBasicEvent;
    BasicEventDestroy: @LoneBasicEvent;
    BasicEventResetEvent: @LoneBasicEvent;
    BasicEventSetEvent: @LoneBasicEvent;
    BasicEventWaitFor: @LoneWaitForBasicEvent;
    RTLEventCreate: @LoneCreateEvent;
    RTLEventDestroy: @LoneEvent;
    RTLEventSetEvent: @LoneEvent;
    RTLEventResetEvent: @LoneEvent;
    RTLEventWaitFor: @LoneEvent;
    RTLEventWaitForTimeout: @LoneWaitForEvent);
