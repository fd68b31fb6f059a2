{ Raising and handling exceptions, over the chain of records that helpers.h.inc
  describes. }

const
  UsualFrameLimit = 16;

type
{$ifdef WINDOWS}
  { How an exception stands among foreign frames. The pointers are places on the stack. }
  TCourse = record
    { Abroad, Windows is offering it to other modules. Visiting, it stands in for one of theirs. }
    State: (AtHome, Abroad, Visiting);
    { In the frame that is dealing with it. }
    Place: Pointer;
    { Below this no foreign frame is left. }
    Cleared: Pointer;
    { If not nil, the foreign handlers below this have declined it. }
    Catcher: Pointer;
  end;

{$endif}
  PRaisedException = ^TRaisedException;
  TRaisedException = record
    Visible: TExceptObject;
    { The newest record around the code that is dealing with this exception. A
      later raise that unlinks that record has left that code for good. }
    Enclosing: PChainRecord;
{$ifdef WINDOWS}
    Course: TCourse;
    { As Windows reported it, if the course has a catcher. }
    Cause: TExceptionRecord;
{$endif}
    { An entry on the heap may go on past the end. }
    Callers: array[0..UsualFrameLimit - 1] of CodePointer;
  end;

threadvar
  Chain: PChainRecord;
  NewestRaised: PExceptObject;
  { Serves the outermost exception, so that running out of memory can be raised. }
  OutermostRaised: TRaisedException;
{$ifdef WINDOWS}
  { The fibers that wait with an exception in hand. One of them may hold OutermostRaised. }
  HandlingFibers: SizeInt;
{$endif}

{ ---- The chain ---- }

{ Filling a record may overflow the stack, so no store may move past its linking. }
procedure FinishRecord; intrinsic 'compiler_fence';

procedure PushTry(var Entry: TTryRecord);
begin
  Entry.Link.Previous := Chain;
  Entry.Link.Cleanup := nil;
{$ifdef WINDOWS}
  Entry.Catches := nil;
{$endif}
  FinishRecord;
  Chain := @Entry.Link;
end;

procedure PushCleanup(var Entry: TCleanupRecord; Cleanup: TCleanupRoutine; Frame: Pointer);
begin
  Entry.Link.Previous := Chain;
  Entry.Link.Cleanup := Cleanup;
  Entry.Frame := Frame;
  FinishRecord;
  Chain := @Entry.Link;
end;

procedure PopRecord(var Entry: TChainRecord);
begin
  Chain := Entry.Previous;
end;

procedure SysInitExceptions;
begin
  Chain := nil;
  NewestRaised := nil;
end;

{ ---- The list of raised exceptions ---- }

function RaiseList: PExceptObject;
begin
  Result := NewestRaised;
end;

procedure AddRaised(Instance: TObject; Address: CodePointer; Frame: Pointer);
var
  Entry: PRaisedException;
  Limit: SizeInt;
begin
  Limit := RaiseMaxFrameCount;
  if Limit > UsualFrameLimit then
    Entry := HeapAllocate(SizeOf(TRaisedException) + (Limit - UsualFrameLimit) * SizeOf(CodePointer))
  else if (NewestRaised <> nil) {$ifdef WINDOWS}or (HandlingFibers <> 0){$endif} then
    Entry := HeapAllocate(SizeOf(TRaisedException))
  else
    Entry := @OutermostRaised;
  { The list holds a reference to a counted object, in place of owning it. }
  CountedRetain(Pointer(Instance));
  CountedSetOwned(Pointer(Instance), False);
  Entry^.Visible.FObject := Instance;
  Entry^.Visible.Addr := Address;
  Entry^.Visible.Next := NewestRaised;
  Entry^.Visible.RefCount := 0;
  Entry^.Visible.Frames := @Entry^.Callers[0];
  Entry^.Visible.FrameCount := CollectCallers(Frame, 0, Limit, Entry^.Visible.Frames);
  Entry^.Enclosing := Chain;
{$ifdef WINDOWS}
  Entry^.Course := Default(TCourse);
  Entry^.Course.Place := SPtr;
{$endif}
  NewestRaised := @Entry^.Visible;
end;

{ Takes the entry that Link points at off the list. Its object is freed, unless
  the program has acquired it or it is Kept. }
procedure RemoveRaised(var Link: PExceptObject; Kept: TObject);
var
  Entry: PExceptObject;
  Instance: TObject;
  IsAcquired: Boolean;
begin
  Entry := Link;
  Link := Entry^.Next;
  Instance := Entry^.FObject;
  IsAcquired := Entry^.RefCount <> 0;
  if Entry <> @OutermostRaised.Visible then
    HeapFree(Entry);
  if IsAcquired then
    CountedSetOwned(Pointer(Instance), True);
  if IsCountedInstance(Pointer(Instance)) then
    CountedRelease(Pointer(Instance))
  else if not IsAcquired and (Instance <> Kept) then
    Instance.Free;
end;

function ExceptionInHand: PExceptObject;
begin
  Result := NewestRaised;
  if Result = nil then
    RunError(231);
end;

function AcquireExceptionObject: Pointer;
begin
  Inc(ExceptionInHand^.RefCount);
  Result := Pointer(NewestRaised^.FObject);
end;

procedure ReleaseExceptionObject;
begin
  if ExceptionInHand^.RefCount > 0 then
    Dec(NewestRaised^.RefCount);
end;

function MatchException(Kind: TClass): TObject;
begin
  Result := NewestRaised^.FObject;
  if not (Result is Kind) then
    Result := nil;
end;

procedure EndHandler;
begin
  { A run-time error that was caught is not reported at exit. }
  if NewestRaised^.FObject = nil then
    ErrorAddr := nil;
  RemoveRaised(NewestRaised, nil);
{$ifdef EMBEDDED}
  RestoreStackReserve;
{$endif}
end;

function HandleSafeCallException(Instance: TObject): HResult;
begin
  Result := E_UNEXPECTED;
  if Instance <> nil then
    Result := Instance.SafeCallException(NewestRaised^.FObject, NewestRaised^.Addr);
  EndHandler;
end;

{ ---- Unwinding ----

  Debuggers stop at the link names. }

procedure HaltUnhandled(Raised: PExceptObject); noreturn;
begin
  if (Raised^.FObject = nil) and (ErrorAddr <> nil) then
    Halt(ErrorCode);
  if Assigned(ExceptProc) then
  begin
    ExceptProc(Raised^.FObject, Raised^.Addr, Raised^.FrameCount, Raised^.Frames);
    Halt(217);
  end;
  NoteError(217, VisibleAddress(Raised^.Addr), nil);
  ErrorCallerCount := Smaller(Raised^.FrameCount, Length(ErrorCallers));
  Move(Raised^.Frames^, ErrorCallers, ErrorCallerCount * SizeOf(CodePointer));
  Halt(217);
end;

{ Drops the older exceptions whose handlers lie directly inside Entry. }
procedure DropAbandoned(Raised: PExceptObject; Entry: PChainRecord); inline;
begin
  while (Raised^.Next <> nil) and (PRaisedException(Raised^.Next)^.Enclosing = Entry) do
    RemoveRaised(Raised^.Next, Raised^.FObject);
end;

{ Unlinks the newest record on the way of Raised. }
function PassRecord(Raised: PExceptObject): PChainRecord; inline;
begin
  Result := Chain;
  PRaisedException(Raised)^.Enclosing := Result;
  DropAbandoned(Raised, Result);
  Chain := Result^.Previous;
  PRaisedException(Raised)^.Enclosing := Chain;
end;

{$ifdef WINDOWS}
procedure Unwind; noreturn; forward;
{$else}
procedure Unwind; noreturn;
var
  Raised: PExceptObject;
  Entry: PChainRecord;
begin
  Raised := NewestRaised;
  while Chain <> nil do
  begin
    Entry := PassRecord(Raised);
    if not Assigned(Entry^.Cleanup) then
      LoadRegisters(PTryRecord(Entry)^.Registers);
    Entry^.Cleanup(PCleanupRecord(Entry)^.Frame);
  end;
  HaltUnhandled(Raised);
end;
{$endif}

procedure RaiseObjectAt(Instance: TObject; Address: CodePointer; Frame: Pointer); noinline;
  [public, alias: 'FPC_RAISEEXCEPTION'];
begin
  if Frame = nil then
    Frame := Get_Caller_Frame(FrameAddress);
  AddRaised(Instance, Address, Frame);
  if Assigned(RaiseProc) and (Chain <> nil) then
    RaiseProc(Instance, Address, NewestRaised^.FrameCount, NewestRaised^.Frames);
  Unwind;
end;

procedure RaiseObject(Instance: TObject); noinline;
begin
  RaiseObjectAt(Instance, ReturnAddress, Get_Caller_Frame(FrameAddress));
end;

procedure ReRaise; noinline; [public, alias: 'FPC_RERAISE'];
begin
  ExceptionInHand^.RefCount := 0;
  Unwind;
end;

{ Lazarus's debuggers follow a raise by running to here, and stepping out. }
procedure MarkLanding; noinline; [public, alias: 'FPC_POPADDRSTACK'];
begin
end;

{ ---- SetJmp and LongJmp ---- }

procedure MarkJumpTarget(var Target: jmp_buf);
begin
  Target.Chain := Chain;
  Target.Raised := NewestRaised;
end;

function JumpValue(var Target: jmp_buf): LongInt; noinline;
begin
  Result := Target.Value;
end;

{ The records that the jump passes are dropped without being run. }
procedure JumpTo(var Target: jmp_buf; Value: LongInt); noinline;
begin
  if Value = 0 then
    Value := 1;
  while (NewestRaised <> Target.Raised) and (NewestRaised <> nil) do
    EndHandler;
  Target.Value := Value;
  Chain := Target.Chain;
  LoadRegisters(Target.Registers);
  Unreachable;
end;

procedure LongJmp(var S: jmp_buf; Value: LongInt); [public, alias: 'FPC_LONGJMP'];
begin
  JumpTo(S, Value);
end;
