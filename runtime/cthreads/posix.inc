{ Threads, critical sections and events, by the C library. }

const
  PTHREAD_MUTEX_RECURSIVE = 1;
  CLOCK_MONOTONIC = 1;
  ETIMEDOUT = 110;

type
  { Room for any of the C library's attribute records, or for a condition variable. }
  TOpaque = array[0..7] of Int64;

  TTimeSpec = record
    Seconds: PtrInt;
    Nanoseconds: PtrInt;
  end;

function pthread_attr_init(out Attributes: TOpaque): LongInt; cdecl; external 'c';
function pthread_attr_setstacksize(var Attributes: TOpaque; Size: SizeUInt): LongInt; cdecl; external 'c';
function pthread_attr_getstacksize(var Attributes: TOpaque; out Size: SizeUInt): LongInt; cdecl; external 'c';
function pthread_getattr_default_np(out Attributes: TOpaque): LongInt; cdecl; external 'c';
function pthread_setattr_default_np(var Attributes: TOpaque): LongInt; cdecl; external 'c';
function pthread_attr_destroy(var Attributes: TOpaque): LongInt; cdecl; external 'c';
function pthread_create(out Thread: TThreadID; var Attributes: TOpaque; Start: CodePointer; Argument: Pointer): LongInt; cdecl; external 'c';
function pthread_join(Thread: TThreadID; out Outcome: Pointer): LongInt; cdecl; external 'c';
function pthread_detach(Thread: TThreadID): LongInt; cdecl; external 'c';
function pthread_cancel(Thread: TThreadID): LongInt; cdecl; external 'c';
procedure pthread_exit(Outcome: Pointer); cdecl; external 'c';
function pthread_self: TThreadID; cdecl; external 'c';
function pthread_setname_np(Thread: TThreadID; Name: PChar): LongInt; cdecl; external 'c';
function pthread_mutexattr_init(out Attributes: TOpaque): LongInt; cdecl; external 'c';
function pthread_mutexattr_settype(var Attributes: TOpaque; Kind: LongInt): LongInt; cdecl; external 'c';
function pthread_mutex_init(var Mutex; Attributes: Pointer): LongInt; cdecl; external 'c';
function pthread_mutex_destroy(var Mutex): LongInt; cdecl; external 'c';
function pthread_mutex_lock(var Mutex): LongInt; cdecl; external 'c';
function pthread_mutex_trylock(var Mutex): LongInt; cdecl; external 'c';
function pthread_mutex_unlock(var Mutex): LongInt; cdecl; external 'c';
function pthread_condattr_init(out Attributes: TOpaque): LongInt; cdecl; external 'c';
function pthread_condattr_setclock(var Attributes: TOpaque; Clock: LongInt): LongInt; cdecl; external 'c';
function pthread_cond_init(out Condition: TOpaque; var Attributes: TOpaque): LongInt; cdecl; external 'c';
function pthread_cond_destroy(var Condition: TOpaque): LongInt; cdecl; external 'c';
function pthread_cond_broadcast(var Condition: TOpaque): LongInt; cdecl; external 'c';
function pthread_cond_wait(var Condition: TOpaque; var Mutex): LongInt; cdecl; external 'c';
function pthread_cond_timedwait(var Condition: TOpaque; var Mutex; var Deadline: TTimeSpec): LongInt; cdecl; external 'c';
function clock_gettime(Clock: LongInt; out Time: TTimeSpec): LongInt; cdecl; external 'c';
function dl_iterate_phdr(Visit: CodePointer; Context: Pointer): LongInt; cdecl; external 'c';
function sched_yield: LongInt; cdecl; external 'c';

procedure FailThreadOperation; external name 'FPC_THREADERROR';

procedure Require(Status: LongInt); inline;
begin
  if Status <> 0 then
    FailThreadOperation;
end;

{ ---- Threads ---- }

{$I stack_room.inc}

type
  PLaunch = ^TLaunch;
  TLaunch = record
    Routine: TThreadFunc;
    Argument: Pointer;
    StackSize: SizeUInt;
  end;

function RunThread(Handed: PLaunch): Pointer; cdecl;
var
  Launch: TLaunch;
begin
  Launch := Handed^;
  InitThread(Launch.StackSize);
  Dispose(Handed);
  Result := Pointer(Launch.Routine(Launch.Argument));
  DoneThread;
end;

function StartThread(Security: Pointer; StackSize: PtrUInt; Routine: TThreadFunc; Argument: Pointer;
  Flags: DWord; var Started: TThreadID): TThreadID;
var
  Launch: PLaunch;
  Attributes: TOpaque;
begin
{$if FPC_FULLVERSION >= 30203}
  if not IsMultiThread then
    LazyInitThreading;
{$endif}
  IsMultiThread := True;
  if StackSize = 0 then
    StackSize := DefaultStackSize;
  New(Launch);
  Launch^.Routine := Routine;
  Launch^.Argument := Argument;
  Launch^.StackSize := StackSize;
  pthread_attr_init(Attributes);
  pthread_attr_setstacksize(Attributes, StackSize + StackOverhead + ThreadVariablesSize);
  if pthread_create(Started, Attributes, @RunThread, Launch) <> 0 then
  begin
    Dispose(Launch);
    Started := 0;
  end;
  pthread_attr_destroy(Attributes);
  Result := Started;
end;

procedure EndThisThread(ExitCode: DWord);
begin
  DoneThread;
  pthread_detach(pthread_self);
  pthread_exit(Pointer(PtrUInt(ExitCode)));
end;

{ POSIX cannot suspend a thread from outside. }
function RefuseControl(Thread: TThreadID): DWord;
begin
  Result := High(DWord);
end;

function CancelThread(Thread: TThreadID): DWord;
begin
  pthread_detach(Thread);
  Result := pthread_cancel(Thread);
end;

function CloseHandle(Thread: TThreadID): DWord;
begin
  Result := 0;
end;

procedure Yield;
begin
  sched_yield;
end;

{ As in Free Pascal, the wait has no time limit. }
function JoinThread(Thread: TThreadID; TimeoutMs: LongInt): DWord;
var
  Outcome: Pointer;
begin
  Result := 0;
  if pthread_join(Thread, Outcome) = 0 then
    Result := DWord(PtrUInt(Outcome));
end;

{ Ordinary threads have one priority on Linux. }
function SetPriority(Thread: TThreadID; Priority: LongInt): Boolean;
begin
  Result := False;
end;

function GetPriority(Thread: TThreadID): LongInt;
begin
  Result := 0;
end;

function ThisThread: TThreadID;
begin
  Result := pthread_self;
end;

procedure NameThread(Thread: TThreadID; const Name: AnsiString);
const
  LongestName = 15;
begin
  if Thread = TThreadID(-1) then
    Thread := pthread_self;
  pthread_setname_np(Thread, PChar(Copy(Name, 1, LongestName)));
end;

procedure NameThreadInUnicode(Thread: TThreadID; const Name: UnicodeString);
begin
  NameThread(Thread, AnsiString(Name));
end;

{ ---- Critical sections ---- }

procedure InitSection(var Section);
var
  Attributes: TOpaque;
begin
  pthread_mutexattr_init(Attributes);
  pthread_mutexattr_settype(Attributes, PTHREAD_MUTEX_RECURSIVE);
  Require(pthread_mutex_init(Section, @Attributes));
end;

{ A section may be destroyed by the thread that is in it. }
procedure DoneSection(var Section);
begin
  while pthread_mutex_unlock(Section) = 0 do
    if pthread_mutex_destroy(Section) = 0 then
      Exit;
  Require(pthread_mutex_destroy(Section));
end;

procedure EnterSection(var Section);
begin
  Require(pthread_mutex_lock(Section));
end;

function TryEnterSection(var Section): LongInt;
begin
  Result := Ord(pthread_mutex_trylock(Section) = 0);
end;

procedure LeaveSection(var Section);
begin
  Require(pthread_mutex_unlock(Section));
end;

{ ---- Events ----

  An RTL event is a basic event that resets itself. }

const
  Forever = High(Cardinal);

type
  TWaitOutcome = (Signalled, TimedOut, Abandoned);

  PEvent = ^TEvent;
  TEvent = record
    Changed: TOpaque;
    Lock: TRTLCriticalSection;
    Waiters: LongInt;
    IsSet: Boolean;
    StaysSet: Boolean;
    Closing: Boolean;
  end;

function CreateEvent(Security: Pointer; ManualReset, InitialState: Boolean; const Name: AnsiString): PEventState;
var
  Event: PEvent;
  Attributes: TOpaque;
begin
  Event := AllocMem(SizeOf(TEvent));
  Event^.IsSet := InitialState;
  Event^.StaysSet := ManualReset;
  pthread_condattr_init(Attributes);
  pthread_condattr_setclock(Attributes, CLOCK_MONOTONIC);
  Require(pthread_cond_init(Event^.Changed, Attributes));
  Require(pthread_mutex_init(Event^.Lock, nil));
  Result := Event;
end;

procedure DestroyEvent(State: PEventState);
var
  Event: PEvent absolute State;
begin
  pthread_mutex_lock(Event^.Lock);
  Event^.Closing := True;
  pthread_cond_broadcast(Event^.Changed);
  while Event^.Waiters > 0 do
    pthread_cond_wait(Event^.Changed, Event^.Lock);
  pthread_mutex_unlock(Event^.Lock);
  pthread_cond_destroy(Event^.Changed);
  pthread_mutex_destroy(Event^.Lock);
  FreeMem(Event);
end;

procedure ChangeEvent(Event: PEvent; IsSet: Boolean);
begin
  pthread_mutex_lock(Event^.Lock);
  Event^.IsSet := IsSet;
  if IsSet then
    pthread_cond_broadcast(Event^.Changed);
  pthread_mutex_unlock(Event^.Lock);
end;

procedure SetEvent(State: PEventState);
begin
  ChangeEvent(State, True);
end;

procedure ResetEvent(State: PEventState);
begin
  ChangeEvent(State, False);
end;

function DeadlineAfter(Milliseconds: Cardinal): TTimeSpec;
const
  Billion = 1000 * 1000 * 1000;
begin
  clock_gettime(CLOCK_MONOTONIC, Result);
  Inc(Result.Nanoseconds, Milliseconds mod 1000 * 1000 * 1000);
  Inc(Result.Seconds, PtrInt(Milliseconds div 1000) + Result.Nanoseconds div Billion);
  Result.Nanoseconds := Result.Nanoseconds mod Billion;
end;

{ The caller holds the event's lock. }
function AwaitEvent(var Event: TEvent; Timeout: Cardinal): TWaitOutcome;
var
  Deadline: TTimeSpec;
begin
  Deadline := DeadlineAfter(Timeout);
  while not Event.IsSet and not Event.Closing do
    if Timeout = Forever then
      pthread_cond_wait(Event.Changed, Event.Lock)
    else if pthread_cond_timedwait(Event.Changed, Event.Lock, Deadline) = ETIMEDOUT then
      Break;
  if Event.Closing then
    Result := Abandoned
  else if Event.IsSet then
    Result := Signalled
  else
    Result := TimedOut;
  Event.IsSet := Event.IsSet and Event.StaysSet;
end;

function WaitForEvent(Timeout: Cardinal; State: PEventState
  {$if FPC_FULLVERSION >= 30203}; UseComWait: Boolean = False{$endif}): LongInt;
var
  Event: PEvent absolute State;
begin
  pthread_mutex_lock(Event^.Lock);
  Inc(Event^.Waiters);
  Result := Ord(AwaitEvent(Event^, Timeout));
  Dec(Event^.Waiters);
  if Event^.Closing then
    pthread_cond_broadcast(Event^.Changed);
  pthread_mutex_unlock(Event^.Lock);
end;

function CreateRtlEvent: PRTLEvent;
begin
  Result := CreateEvent(nil, False, False, '');
end;

procedure WaitForRtlEvent(Event: PRTLEvent);
begin
  WaitForEvent(Forever, Event);
end;

procedure WaitForRtlEventUntil(Event: PRTLEvent; Timeout: LongInt);
begin
  if Timeout < 0 then
    Timeout := 0;
  WaitForEvent(Timeout, Event);
end;

{ ---- The manager ---- }

function AdoptMainThread: Boolean;
begin
  ThreadID := pthread_self;
  Result := True;
end;

const
  Manager: TThreadManager = (
    InitManager: @AdoptMainThread;
    DoneManager: nil;
    BeginThread: @StartThread;
    EndThread: @EndThisThread;
    SuspendThread: @RefuseControl;
    ResumeThread: @RefuseControl;
    KillThread: @CancelThread;
    CloseThread: @CloseHandle;
    ThreadSwitch: @Yield;
    WaitForThreadTerminate: @JoinThread;
    ThreadSetPriority: @SetPriority;
    ThreadGetPriority: @GetPriority;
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
    BasicEventCreate: @CreateEvent;
    BasicEventDestroy: @DestroyEvent;
    BasicEventResetEvent: @ResetEvent;
    BasicEventSetEvent: @SetEvent;
    BasicEventWaitFor: @WaitForEvent;
    RTLEventCreate: @CreateRtlEvent;
    RTLEventDestroy: TRTLEventHandler(@DestroyEvent);
    RTLEventSetEvent: TRTLEventHandler(@SetEvent);
    RTLEventResetEvent: TRTLEventHandler(@ResetEvent);
    RTLEventWaitFor: @WaitForRtlEvent;
    RTLEventWaitForTimeout: @WaitForRtlEventUntil);
