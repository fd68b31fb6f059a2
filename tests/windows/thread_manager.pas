{ %TARGET=win64 }
{ System's threads, locks and events are Windows's own, with no unit to set them up. }
{$mode objfpc}{$H+}
uses
  Windows;

var
  Lock: TRTLCriticalSection;
  Go: PRTLEvent;
  SeenID: TThreadID;
  WasLocked: Boolean;

function Work(Argument: Pointer): PtrInt;
begin
  SeenID := System.GetCurrentThreadId;
  WasLocked := System.TryEnterCriticalSection(Lock) = 0;
  RTLEventWaitFor(Go);
  EndThread(PtrUInt(Argument));
  Result := 0;
end;

function NameOf(Thread: THandle): UnicodeString;
var
  Describe: function(Thread: THandle; out Name: PWideChar): HResult; stdcall;
  Name: PWideChar;
begin
  Pointer(Describe) := GetProcAddress(GetModuleHandle('kernelbase.dll'), 'GetThreadDescription');
  Describe(Thread, Name);
  Result := Name;
end;

var
  Thread, ID: TThreadID;
  Status: DWord;
  Event, Twin: PEventState;
  Info: TSystemInfo;
begin
  InitCriticalSection(Lock);
  Windows.EnterCriticalSection(Lock);
  WriteLn('owner: ', Lock.OwningThread = ThreadID, ', threads: ', IsMultiThread);
  Go := RTLEventCreate;
  Thread := BeginThread(nil, 0, @Work, Pointer(42), CREATE_SUSPENDED, ID);
  WriteLn('priority: ', ThreadSetPriority(Thread, -1), ' ', ThreadGetPriority(Thread));
  SetThreadDebugName(ID, 'worker');
  SetThreadDebugName(TThreadID(-1), UnicodeString('first'));
  WriteLn('names: ', NameOf(Thread), ' ', NameOf(GetCurrentThread));
  WriteLn('suspended: ', System.SuspendThread(Thread), ' ', System.ResumeThread(Thread), ' ', System.ResumeThread(Thread));
  WriteLn('too early: ', WaitForThreadTerminate(Thread, 20));
  SetEvent(THandle(Go));
  WriteLn('ended: ', WaitForThreadTerminate(Thread, 0));
  GetExitCodeThread(Thread, Status);
  WriteLn('status ', Status, ', ID: ', SeenID = ID, ', locked: ', WasLocked, ', threads: ', IsMultiThread);
  WriteLn('closed: ', CloseThread(Thread));

  Event := BasicEventCreate(nil, False, False, 'wager test event');
  Twin := BasicEventCreate(nil, False, False, 'wager test event');
  Status := GetLastError;
  BasicEventSetEvent(Twin);
  WriteLn('named event: ', Status, ' ', BasicEventWaitFor(0, Event), ' ', BasicEventWaitFor(1, Event));
  GetSystemInfo(Info);
  WriteLn('processors: ', CPUCount = Info.dwNumberOfProcessors);
end.
