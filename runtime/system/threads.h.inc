{ Threads and their synchronisation, through a manager. Windows has one from the
  start. Elsewhere a unit such as cthreads sets it. }

const
  DefaultStackSize = 4 * 1024 * 1024;
  IsMultiThread: LongBool = False;
  ThreadingAlreadyUsed: Boolean = False;

type
  PEventState = Pointer;
  PRTLEvent = type Pointer;
  TThreadFunc = function(Parameter: Pointer): PtrInt;
  TRTLMethod = procedure of object;

  TBeginThreadHandler = function(SA: Pointer; StackSize: PtrUInt; ThreadFunction: TThreadFunc; P: Pointer;
    CreationFlags: DWord; var ThreadID: TThreadID): TThreadID;
  TEndThreadHandler = procedure(ExitCode: DWord);
  TThreadHandler = function(ThreadHandle: TThreadID): DWord;
  TThreadSwitchHandler = procedure;
  TWaitForThreadTerminateHandler = function(ThreadHandle: TThreadID; TimeoutMs: LongInt): DWord;
  TThreadSetPriorityHandler = function(ThreadHandle: TThreadID; Prio: LongInt): Boolean;
  TThreadGetPriorityHandler = function(ThreadHandle: TThreadID): LongInt;
  TGetCurrentThreadIdHandler = function: TThreadID;
  TThreadSetThreadDebugNameHandlerA = procedure(ThreadHandle: TThreadID; const ThreadName: AnsiString);
  TThreadSetThreadDebugNameHandlerU = procedure(ThreadHandle: TThreadID; const ThreadName: UnicodeString);
  TCriticalSectionHandler = procedure(var CS);
  TCriticalSectionHandlerTryEnter = function(var CS): LongInt;
  TInitThreadVarHandler = procedure(var Offset: DWord; Size: DWord);
  TRelocateThreadVarHandler = function(Offset: DWord): Pointer;
  TAllocateThreadVarsHandler = procedure;
  TReleaseThreadVarsHandler = procedure;
  TBasicEventHandler = procedure(State: PEventState);
  TBasicEventWaitForHandler = function(Timeout: Cardinal; State: PEventState
    {$if FPC_FULLVERSION >= 30203}; UseComWait: Boolean = False{$endif}): LongInt;
  TBasicEventCreateHandler = function(EventAttributes: Pointer; AManualReset, InitialState: Boolean;
    const Name: AnsiString): PEventState;
  TRTLEventHandler = procedure(AEvent: PRTLEvent);
  TRTLEventHandlerTimeout = procedure(AEvent: PRTLEvent; Timeout: LongInt);
  TRTLCreateEventHandler = function: PRTLEvent;
  TSempahoreInitHandler = function: Pointer;
  TSemaphoreDestroyHandler = procedure(const Sem: Pointer);
  TSemaphorePostHandler = procedure(const Sem: Pointer);
  TSemaphoreWaitHandler = procedure(const Sem: Pointer);

  TThreadManager = record
    InitManager: function: Boolean;
    DoneManager: function: Boolean;
    BeginThread: TBeginThreadHandler;
    EndThread: TEndThreadHandler;
    SuspendThread: TThreadHandler;
    ResumeThread: TThreadHandler;
    KillThread: TThreadHandler;
    CloseThread: TThreadHandler;
    ThreadSwitch: TThreadSwitchHandler;
    WaitForThreadTerminate: TWaitForThreadTerminateHandler;
    ThreadSetPriority: TThreadSetPriorityHandler;
    ThreadGetPriority: TThreadGetPriorityHandler;
    GetCurrentThreadId: TGetCurrentThreadIdHandler;
    SetThreadDebugNameA: TThreadSetThreadDebugNameHandlerA;
    SetThreadDebugNameU: TThreadSetThreadDebugNameHandlerU;
    InitCriticalSection: TCriticalSectionHandler;
    DoneCriticalSection: TCriticalSectionHandler;
    EnterCriticalSection: TCriticalSectionHandler;
    TryEnterCriticalSection: TCriticalSectionHandlerTryEnter;
    LeaveCriticalSection: TCriticalSectionHandler;
    InitThreadVar: TInitThreadVarHandler;
    RelocateThreadVar: TRelocateThreadVarHandler;
    AllocateThreadVars: TAllocateThreadVarsHandler;
    ReleaseThreadVars: TReleaseThreadVarsHandler;
    BasicEventCreate: TBasicEventCreateHandler;
    BasicEventDestroy: TBasicEventHandler;
    BasicEventResetEvent: TBasicEventHandler;
    BasicEventSetEvent: TBasicEventHandler;
    BasicEventWaitFor: TBasicEventWaitForHandler;
    RTLEventCreate: TRTLCreateEventHandler;
    RTLEventDestroy: TRTLEventHandler;
    RTLEventSetEvent: TRTLEventHandler;
    RTLEventResetEvent: TRTLEventHandler;
    RTLEventWaitFor: TRTLEventHandler;
    RTLEventWaitForTimeout: TRTLEventHandlerTimeout;
  end;

threadvar
  ThreadID: TThreadID;

function GetThreadManager(var TM: TThreadManager): Boolean;
function SetThreadManager(const NewTM: TThreadManager; var OldTM: TThreadManager): Boolean;
function SetThreadManager(const NewTM: TThreadManager): Boolean;
{ A manager calls these first and last in each thread that it starts. }
procedure InitThread(StkLen: SizeUInt);
procedure DoneThread;
procedure FlushThread;

function BeginThread(SA: Pointer; StackSize: SizeUInt; ThreadFunction: TThreadFunc; P: Pointer;
  CreationFlags: DWord; var ThreadID: TThreadID): TThreadID;
function BeginThread(ThreadFunction: TThreadFunc; P: Pointer; var ThreadID: TThreadID;
  const StackSize: SizeUInt): TThreadID;
function BeginThread(ThreadFunction: TThreadFunc; P: Pointer; var ThreadID: TThreadID): TThreadID;
function BeginThread(ThreadFunction: TThreadFunc; P: Pointer): TThreadID;
function BeginThread(ThreadFunction: TThreadFunc): TThreadID;
procedure EndThread(ExitCode: DWord);
procedure EndThread;
function SuspendThread(ThreadHandle: TThreadID): DWord;
function ResumeThread(ThreadHandle: TThreadID): DWord;
function CloseThread(ThreadHandle: TThreadID): DWord;
function KillThread(ThreadHandle: TThreadID): DWord;
procedure ThreadSwitch;
function WaitForThreadTerminate(ThreadHandle: TThreadID; TimeoutMs: LongInt): DWord;
function ThreadSetPriority(ThreadHandle: TThreadID; Prio: LongInt): Boolean;
function ThreadGetPriority(ThreadHandle: TThreadID): LongInt;
function GetCurrentThreadId: TThreadID;
function GetThreadID: TThreadID;
procedure SetThreadDebugName(ThreadHandle: TThreadID; const ThreadName: AnsiString);
procedure SetThreadDebugName(ThreadHandle: TThreadID; const ThreadName: UnicodeString);

procedure InitCriticalSection(var CS: TRTLCriticalSection);
procedure DoneCriticalSection(var CS: TRTLCriticalSection);
procedure EnterCriticalSection(var CS: TRTLCriticalSection);
procedure LeaveCriticalSection(var CS: TRTLCriticalSection);
function TryEnterCriticalSection(var CS: TRTLCriticalSection): LongInt;

function BasicEventCreate(EventAttributes: Pointer; AManualReset, InitialState: Boolean;
  const Name: AnsiString): PEventState;
procedure BasicEventDestroy(State: PEventState);
procedure BasicEventResetEvent(State: PEventState);
procedure BasicEventSetEvent(State: PEventState);
function BasicEventWaitFor(Timeout: Cardinal; State: PEventState
  {$if FPC_FULLVERSION >= 30203}; UseComWait: Boolean = False{$endif}): LongInt;

function RTLEventCreate: PRTLEvent;
procedure RTLEventDestroy(State: PRTLEvent);
procedure RTLEventSetEvent(State: PRTLEvent);
procedure RTLEventResetEvent(State: PRTLEvent);
procedure RTLEventWaitFor(State: PRTLEvent);
procedure RTLEventWaitFor(State: PRTLEvent; Timeout: LongInt);

{$if FPC_FULLVERSION >= 30203}
{ Proc runs just before the second thread starts, or at once if that is past. }
procedure RegisterLazyInitThreadingProc(const Proc: TProcedure);
{ A manager calls this before it sets IsMultiThread. }
procedure LazyInitThreading;
{$endif}

{ As in Free Pascal, it is one except on Windows. }
function GetCPUCount: LongWord;

property CPUCount: LongWord read GetCPUCount;
