{ The thread manager that a program starts with. As in Free Pascal, BeginThread returns a handle, which
  is what the other routines take, and leaves the thread's ID in its last argument. }

const
  WaitForever = High(DWord);
  WAIT_OBJECT_0 = 0;
  WAIT_ABANDONED = $80;
  WAIT_TIMEOUT = $102;

function WinCreateThread(Security: Pointer; StackSize: SizeUInt; Start: CodePointer; Argument: Pointer; Flags: DWord;
  var ID: TThreadID): THandle; stdcall; external KernelDLL name 'CreateThread';
procedure WinExitThread(Status: DWord); stdcall; external KernelDLL name 'ExitThread';
function WinTerminateThread(Thread: THandle; Status: DWord): LongBool; stdcall;
  external KernelDLL name 'TerminateThread';
function WinSetThreadPriority(Thread: THandle; Priority: LongInt): LongBool; stdcall;
  external KernelDLL name 'SetThreadPriority';
function WinGetThreadPriority(Thread: THandle): LongInt; stdcall; external KernelDLL name 'GetThreadPriority';
function WinWaitForSingleObject(Handle: THandle; Timeout: DWord): DWord; stdcall;
  external KernelDLL name 'WaitForSingleObject';
function WinIsDebuggerPresent: LongBool; stdcall; external KernelDLL name 'IsDebuggerPresent';
procedure WinGetSystemInfo(out Info); stdcall; external KernelDLL name 'GetSystemInfo';

procedure WinInitializeCriticalSection(var Section); stdcall; external KernelDLL name 'InitializeCriticalSection';
procedure WinDeleteCriticalSection(var Section); stdcall; external KernelDLL name 'DeleteCriticalSection';
procedure WinEnterCriticalSection(var Section); stdcall; external KernelDLL name 'EnterCriticalSection';
function WinTryEnterCriticalSection(var Section): LongInt; stdcall; external KernelDLL name 'TryEnterCriticalSection';
procedure WinLeaveCriticalSection(var Section); stdcall; external KernelDLL name 'LeaveCriticalSection';

function WinCreateEventW(Security: Pointer; ManualReset, InitialState: LongInt; Name: PWideChar): THandle; stdcall;
  external KernelDLL name 'CreateEventW';
function WinSetEvent(Event: THandle): LongBool; stdcall; external KernelDLL name 'SetEvent';
function WinResetEvent(Event: THandle): LongBool; stdcall; external KernelDLL name 'ResetEvent';

function ProcessorCount: LongWord;
var
  Info: record
    Addresses: array[1..4] of Pointer;
    Count: DWord;
    Rest: array[1..3] of DWord;
  end;
begin
  WinGetSystemInfo(Info);
  Result := Info.Count;
end;

{ ---- Threads ---- }

type
  PLaunch = ^TLaunch;
  TLaunch = record
    Routine: TThreadFunc;
    Argument: Pointer;
  end;

function RunThread(Handed: PLaunch): DWord; stdcall;
var
  Launch: TLaunch;
begin
  Launch := Handed^;
  GuaranteeStack(0);
  InitThread(PlatformMainStackSize);
  RootFrame := @Launch;
  Dispose(Handed);
  Result := DWord(Launch.Routine(Launch.Argument));
  DoneThread;
  RootFrame := nil;
end;

function StartThread(Security: Pointer; StackSize: PtrUInt; Routine: TThreadFunc; Argument: Pointer;
  Flags: DWord; var Started: TThreadID): TThreadID;
const
  STACK_SIZE_PARAM_IS_A_RESERVATION = $10000;
var
  Launch: PLaunch;
  Error: DWord;
begin
{$if FPC_FULLVERSION >= 30203}
  if not IsMultiThread then
    LazyInitThreading;
{$endif}
  IsMultiThread := True;
  HasOtherThreads := True;
  if (StackSize <> 0) and (Flags and STACK_SIZE_PARAM_IS_A_RESERVATION <> 0) then
    Inc(StackSize, 2 * UsualStackGuarantee);
  New(Launch);
  Launch^.Routine := Routine;
  Launch^.Argument := Argument;
  Started := 0;
  Result := TThreadID(WinCreateThread(Security, StackSize, @RunThread, Launch, Flags, Started));
  if Result <> 0 then
    Exit;
  Error := WinGetLastError;
  Dispose(Launch);
  WinSetLastError(Error);
end;

{ Windows may still call back, for the thread's end, but never returns to its frames. }
procedure EndThisThread(ExitCode: DWord);
begin
  DoneThread;
  Chain := nil;
  RootFrame := nil;
  WinExitThread(ExitCode);
end;

{ A handle has 32 significant bits, and the one for the calling thread is negative. }
function HandleOfThread(Thread: TThreadID): THandle; inline;
begin
  Result := THandle(Int64(LongInt(Thread)));
end;

function PauseThread(Thread: TThreadID): DWord;
begin
  Result := WinSuspendThread(HandleOfThread(Thread));
end;

function ContinueThread(Thread: TThreadID): DWord;
begin
  Result := WinResumeThread(HandleOfThread(Thread));
end;

function CancelThread(Thread: TThreadID): DWord;
begin
  Result := 0;
  if not WinTerminateThread(HandleOfThread(Thread), 0) then
    Result := WinGetLastError;
end;

function CloseThreadHandle(Thread: TThreadID): DWord;
begin
  Result := Ord(Boolean(WinCloseHandle(HandleOfThread(Thread))));
end;

{ The outcome of the wait, not the thread's. Zero sets no time limit. }
function JoinThread(Thread: TThreadID; TimeoutMs: LongInt): DWord;
begin
  if TimeoutMs = 0 then
    TimeoutMs := LongInt(WaitForever);
  Result := WinWaitForSingleObject(HandleOfThread(Thread), DWord(TimeoutMs));
end;

function SetPriorityOfThread(Thread: TThreadID; Priority: LongInt): Boolean;
begin
  Result := WinSetThreadPriority(HandleOfThread(Thread), Priority);
end;

function PriorityOfThread(Thread: TThreadID): LongInt;
begin
  Result := WinGetThreadPriority(HandleOfThread(Thread));
end;

function ThisThread: TThreadID;
begin
  Result := WinGetCurrentThreadId;
end;

{ ---- Names. These take an ID, or all ones for the calling thread ---- }

procedure TellDebuggerOfName(ID: TThreadID; const Name: AnsiString);
const
  NameRecordKind = $1000;
var
  Parameters: array[0..2] of Pointer;
begin
  Parameters[0] := Pointer(NameRecordKind);
  Parameters[1] := Pointer(Name);
  Parameters[2] := Pointer(PtrUInt(ID));
  WinRaiseException(ThreadNameException, 0, Length(Parameters), @Parameters[0]);
end;

{ The first releases of Windows 10 lack SetThreadDescription. }
procedure NameThreadInUnicode(ID: TThreadID; const Name: UnicodeString);
const
  THREAD_SET_LIMITED_INFORMATION = $400;
var
  Describe: function(Thread: THandle; Name: PWideChar): HResult; stdcall;
  Thread: THandle;
begin
  if Name = '' then
    Exit;
  if ID = High(TThreadID) then
    ID := WinGetCurrentThreadId;
  if WinIsDebuggerPresent then
    TellDebuggerOfName(ID, AnsiString(Name));
  CodePointer(Describe) := WinGetProcAddress(WinGetModuleHandleW('kernelbase.dll'), 'SetThreadDescription');
  Thread := WinOpenThread(THREAD_SET_LIMITED_INFORMATION, False, ID);
  if Thread = 0 then
    Exit;
  if Assigned(Describe) then
    Describe(Thread, PWideChar(Name));
  WinCloseHandle(Thread);
end;

procedure NameThread(ID: TThreadID; const Name: AnsiString);
begin
  NameThreadInUnicode(ID, UnicodeString(Name));
end;

{ ---- Critical sections ---- }

procedure InitSection(var Section);
begin
  WinInitializeCriticalSection(Section);
end;

procedure DoneSection(var Section);
begin
  WinDeleteCriticalSection(Section);
end;

procedure EnterSection(var Section);
begin
  WinEnterCriticalSection(Section);
end;

function TryEnterSection(var Section): LongInt;
begin
  Result := Ord(WinTryEnterCriticalSection(Section) <> 0);
end;

procedure LeaveSection(var Section);
begin
  WinLeaveCriticalSection(Section);
end;

{ ---- RTL events. Each is a handle: TThread waits on one ---- }

function CreateRtlEvent: PRTLEvent;
begin
  Result := PRTLEvent(WinCreateEventW(nil, 0, 0, nil));
end;

procedure DestroyRtlEvent(Event: PRTLEvent);
begin
  WinCloseHandle(THandle(Event));
end;

procedure SetRtlEvent(Event: PRTLEvent);
begin
  WinSetEvent(THandle(Event));
end;

procedure ResetRtlEvent(Event: PRTLEvent);
begin
  WinResetEvent(THandle(Event));
end;

procedure WaitForRtlEvent(Event: PRTLEvent);
begin
  WinWaitForSingleObject(THandle(Event), WaitForever);
end;

procedure WaitForRtlEventUntil(Event: PRTLEvent; Timeout: LongInt);
begin
  WinWaitForSingleObject(THandle(Event), DWord(Timeout));
end;

{ ---- Basic events. Programs reach into them: up to 3.2.2 one points to its handle, and later it is that ---- }

const
  EventsAreHandles = {$if FPC_FULLVERSION >= 30203}True{$else}False{$endif};

type
  PBasicEvent = ^TBasicEvent;
  TBasicEvent = record
    Handle: THandle;
    LastError: DWord;
  end;

  TWaitOutcome = (Signalled, TimedOut, Abandoned, WaitFailed);

function HandleOfEvent(State: PEventState): THandle;
begin
  if EventsAreHandles then
    Exit(THandle(State));
  Result := PBasicEvent(State)^.Handle;
end;

{ Windows's last error says whether the name was known, so the event is made last. }
function CreateBasicEvent(Security: Pointer; ManualReset, InitialState: Boolean; const Name: AnsiString): PEventState;
var
  WideName: UnicodeString;
  Handle: THandle;
begin
  WideName := UnicodeString(Name);
  if not EventsAreHandles then
    Result := AllocMem(SizeOf(TBasicEvent));
  Handle := WinCreateEventW(Security, Ord(ManualReset), Ord(InitialState), Pointer(WideName));
  if EventsAreHandles then
    Exit(PEventState(Handle));
  PBasicEvent(Result)^.Handle := Handle;
end;

procedure DestroyBasicEvent(State: PEventState);
begin
  WinCloseHandle(HandleOfEvent(State));
  if not EventsAreHandles then
    FreeMem(State);
end;

procedure SetBasicEvent(State: PEventState);
begin
  WinSetEvent(HandleOfEvent(State));
end;

procedure ResetBasicEvent(State: PEventState);
begin
  WinResetEvent(HandleOfEvent(State));
end;

function AwaitEvent(Event: THandle; Timeout: DWord): TWaitOutcome;
begin
  case WinWaitForSingleObject(Event, Timeout) of
    WAIT_OBJECT_0: Result := Signalled;
    WAIT_TIMEOUT: Result := TimedOut;
    WAIT_ABANDONED: Result := Abandoned;
  else
    Result := WaitFailed;
  end;
end;

{$if FPC_FULLVERSION >= 30203}
{ Serves the calls to the thread's apartment meanwhile. A program that has not loaded COM has none. }
function AwaitEventInApartment(Event: THandle; Timeout: DWord): TWaitOutcome;
const
  RPC_S_CALLPENDING = HResult($80010115);
var
  Index: DWord;
begin
  if WinGetModuleHandleW('ole32.dll') = 0 then
    Exit(AwaitEvent(Event, Timeout));
  case CoWaitForMultipleHandles(0, Timeout, 1, @Event, Index) of
    S_OK: Result := Signalled;
    RPC_S_CALLPENDING: Result := TimedOut;
  else
    Result := WaitFailed;
  end;
end;

function WaitForBasicEvent(Timeout: Cardinal; State: PEventState; UseComWait: Boolean = False): LongInt;
begin
  if UseComWait then
    Exit(Ord(AwaitEventInApartment(HandleOfEvent(State), Timeout)));
  Result := Ord(AwaitEvent(HandleOfEvent(State), Timeout));
end;
{$else}
function WaitForBasicEvent(Timeout: Cardinal; State: PEventState): LongInt;
begin
  Result := Ord(AwaitEvent(HandleOfEvent(State), Timeout));
  if Result = Ord(WaitFailed) then
    PBasicEvent(State)^.LastError := WinGetLastError;
end;
{$endif}

var
  ThreadManager: TThreadManager = (
    InitManager: nil;
    DoneManager: nil;
    BeginThread: @StartThread;
    EndThread: @EndThisThread;
    SuspendThread: @PauseThread;
    ResumeThread: @ContinueThread;
    KillThread: @CancelThread;
    CloseThread: @CloseThreadHandle;
    ThreadSwitch: @PlatformYield;
    WaitForThreadTerminate: @JoinThread;
    ThreadSetPriority: @SetPriorityOfThread;
    ThreadGetPriority: @PriorityOfThread;
    GetCurrentThreadId: @ThisThread;
    SetThreadDebugNameA: @NameThread;
    SetThreadDebugNameU: @NameThreadInUnicode;
    InitCriticalSection: @InitSection;
    DoneCriticalSection: @DoneSection;
    EnterCriticalSection: @EnterSection;
    TryEnterCriticalSection: @TryEnterSection;
    LeaveCriticalSection: @LeaveSection;
    InitThreadVar: nil;
    RelocateThreadVar: nil;
    AllocateThreadVars: nil;
    ReleaseThreadVars: nil;
    BasicEventCreate: @CreateBasicEvent;
    BasicEventDestroy: @DestroyBasicEvent;
    BasicEventResetEvent: @ResetBasicEvent;
    BasicEventSetEvent: @SetBasicEvent;
    BasicEventWaitFor: @WaitForBasicEvent;
    RTLEventCreate: @CreateRtlEvent;
    RTLEventDestroy: @DestroyRtlEvent;
    RTLEventSetEvent: @SetRtlEvent;
    RTLEventResetEvent: @ResetRtlEvent;
    RTLEventWaitFor: @WaitForRtlEvent;
    RTLEventWaitForTimeout: @WaitForRtlEventUntil);
