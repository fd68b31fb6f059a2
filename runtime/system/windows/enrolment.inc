{ The threads that System has prepared. Windows announces each one that starts or ends, whoever made it.
  One that is older than the module is adopted when it first enters a routine that C can call, or needs
  the heap, a standard file or the string manager. }

const
  DLL_PROCESS_DETACH = 0;
  DLL_PROCESS_ATTACH = 1;
  DLL_THREAD_ATTACH = 2;
  DLL_THREAD_DETACH = 3;

function WinOpenThread(Access: DWord; IsInherited: LongBool; ID: DWord): THandle; stdcall;
  external KernelDLL name 'OpenThread';
function WinSuspendThread(Thread: THandle): DWord; stdcall; external KernelDLL name 'SuspendThread';
function WinResumeThread(Thread: THandle): DWord; stdcall; external KernelDLL name 'ResumeThread';
function WinGetThreadContext(Thread: THandle; Context: PContext): LongBool; stdcall;
  external KernelDLL name 'GetThreadContext';
function WinGetThreadTimes(Thread: THandle; var Created, Ended, InKernel, InUser: QWord): LongBool; stdcall;
  external KernelDLL name 'GetThreadTimes';
procedure WinSleep(Milliseconds: DWord); stdcall; external KernelDLL name 'Sleep';

var
  { Zero until System has started. }
  FirstThreadID: TThreadID;

threadvar
  IsEnrolled: Boolean;

procedure EnrolThread(Room: SizeUInt = 0);
begin
  IsEnrolled := True;
  { A library leaves its host's stacks as they are. }
  if not IsLibrary then
    GuaranteeStack(Room);
  NoteStackBounds;
end;

procedure DismissThread;
begin
  IsEnrolled := False;
end;

procedure OpenEnrolment;
begin
  FirstThreadID := WinGetCurrentThreadId;
  if IsLibrary then
    HasOtherThreads := True;
end;

{ ---- Threads that foreign code starts ---- }

{ The thread may outlive the program, so its output is passed on at once. }
procedure AdoptStandardFile(var F: TextRec; Mode: LongInt; Handle: THandle);
begin
  if F.Mode <> 0 then
    Exit;
  OpenStandardFile(F, Mode, Handle);
  if F.Mode = fmOutput then
    F.FlushFunc := F.InOutFunc;
end;

procedure StartThreadServices; forward;

{ Its float mode and last error are left as they are. }
procedure AdoptThread; noinline;
const
  { Wine clears this much of a new thread's stack after it has announced the thread. }
  ClearedByWine = $F0000;
var
  Error: DWord;
begin
  if FirstThreadID = 0 then
    Exit;
  Error := WinGetLastError;
  EnrolThread(ClearedByWine);
  ThreadID := WinGetCurrentThreadId;
  VisitStandardFiles(@AdoptStandardFile);
  StartThreadServices;
  WinSetLastError(Error);
end;

procedure MeetThread; compilerproc;
begin
  if Rarely(not IsEnrolled) then
    AdoptThread;
end;

function IsInThisModule(Thread: THandle): Boolean;
const
  CONTEXT_CONTROL = $100001;
  HeaderPlace = $3C;
  ImageSizePlace = $50;
var
  Room: array[1..SizeOf(TContext) + 16] of Byte;
  Context: PContext;
  Module: PByte;
begin
  Module := @ImageBase;
  Context := Align(@Room, 16);
  Context^.Parts := CONTEXT_CONTROL;
  if WinSuspendThread(Thread) = High(DWord) then
    Exit(False);
  Result := WinGetThreadContext(Thread, Context)
    and (PtrUInt(Context^.Rip - Module) < PDWord(Module + PLongInt(Module + HeaderPlace)^ + ImageSizePlace)^);
  WinResumeThread(Thread);
end;

function UserTimeOf(Thread: THandle): QWord;
var
  Created, Ended, InKernel: QWord;
begin
  Result := 0;
  WinGetThreadTimes(Thread, Created, Ended, InKernel, Result);
end;

{ The first thread may just have found itself alone, and be about to change a reference count with no
  lock. That is over once it has left the module or run for a while. The wait is bounded, because
  something may have suspended it. }
procedure AwaitUnlockedCount;
const
  THREAD_SUSPEND_RESUME = 2;
  THREAD_GET_CONTEXT = 8;
  THREAD_QUERY_INFORMATION = $40;
var
  First: THandle;
  Time: QWord;
  Patience: Integer = 200;
begin
  First := WinOpenThread(THREAD_SUSPEND_RESUME or THREAD_GET_CONTEXT or THREAD_QUERY_INFORMATION, False, FirstThreadID);
  if First = 0 then
    Exit;
  Time := UserTimeOf(First);
  while (Patience > 0) and IsInThisModule(First) and (UserTimeOf(First) = Time) do
  begin
    WinSleep(1);
    Dec(Patience);
  end;
  WinCloseHandle(First);
end;

procedure WelcomeThread;
begin
  if not HasOtherThreads then
  begin
    HasOtherThreads := True;
    MemoryFence;
    if not RunsAlone and (FirstThreadID <> 0) then
      AwaitUnlockedCount;
  end;
  MeetThread;
end;

procedure SeeThreadOff;
begin
  if IsEnrolled then
    DoneThread;
end;

{ The TLS callback. A library hears the same through its entry point. }
procedure NoteThreadEvent(Instance: Pointer; Reason: LongWord; Reserved: Pointer); stdcall;
  [public, alias: 'WAGER_THREAD_EVENT'];
begin
  if IsLibrary then
    Exit;
  case Reason of
    DLL_THREAD_ATTACH: WelcomeThread;
    DLL_THREAD_DETACH: SeeThreadOff;
  end;
end;
