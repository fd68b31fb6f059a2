{ The threads that System has prepared. One that C started is adopted when it first enters a routine
  that C can call, or needs the heap, a standard file or the string manager. Each is tidied up after,
  however it ends. }

var
  { Its destructor runs as an enrolled thread ends. }
  EnrolmentKey: LongWord;
  HasEnrolmentKey: Boolean;

threadvar
  IsEnrolled: Boolean;

procedure WatchThread;
begin
  IsEnrolled := True;
  if HasEnrolmentKey then
    LibcSetKey(EnrolmentKey, @IsEnrolled);
end;

procedure EnrolThread;
begin
  WatchThread;
  SetUpSignalStack;
end;

procedure DismissThread;
begin
  TakeDownSignalStack;
  IsEnrolled := False;
end;

procedure EndEnrolledThread(Unused: Pointer); cdecl;
begin
  if IsEnrolled then
    DoneThread;
end;

procedure OpenEnrolment;
begin
  HasEnrolmentKey := LibcCreateKey(EnrolmentKey, @EndEnrolledThread) = 0;
end;

{ The destructor must not outlive a library's code. }
procedure CloseEnrolment;
begin
  if HasEnrolmentKey then
    LibcDeleteKey(EnrolmentKey);
  HasEnrolmentKey := False;
end;

{ The thread may outlive the program, so its output is passed on at once. }
procedure AdoptStandardFile(var F: TextRec; Mode: LongInt; Handle: THandle);
begin
  if F.Mode <> 0 then
    Exit;
  OpenStandardFile(F, Mode, Handle);
  if Mode = fmOutput then
    F.FlushFunc := F.InOutFunc;
end;

procedure StartThreadServices; forward;

{ Its float mode, signal stack and errno are left as C set them. }
procedure AdoptThread; noinline;
var
  Errno: LongInt;
begin
  Errno := LibcErrno^;
  WatchThread;
  StackLength := PlatformMainStackSize;
  StackBottom := FrameAddress - StackLength;
  HasUnknownStack := True;
  ThreadID := LibcThisThread;
  VisitStandardFiles(@AdoptStandardFile);
  StartThreadServices;
  LibcErrno^ := Errno;
end;

procedure MeetThread; compilerproc;
begin
  if Rarely(not IsEnrolled) then
    AdoptThread;
end;
