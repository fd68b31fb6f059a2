{ Takes an exception along the chain, on a stack that foreign code shares.

  While only this module's frames lie before the next record, that is a call or a long jump, as on
  other systems. Foreign frames are treated as Windows prescribes: first their handlers are asked,
  and if none wants the exception, Windows unwinds them. }

{$asmmode intel}

const
  { Free Pascal's code for a raise. Its parameters are the address, the object, and a back trace. }
  PascalException = $E0465043;
  EXCEPTION_NONCONTINUABLE = 1;
  { As a catcher: every handler was asked in vain. }
  Nobody = Pointer(-1);

  { Places in a jump buffer. }
  JumpAddress = 7;
  JumpStack = 8;

type
  { While Windows unwinds frames of ours for a foreign handler, their records are run as if for an
    exception with no object. A finally block can only be jumped to, and then overwrites the stack
    below it, where Windows is at work. So that part is copied, and put back afterwards. }
  PVisit = ^TVisit;
  TVisit = record
    Raised: TRaisedException;
    Return: jmp_buf;
    Handlers: PEXCEPTION_FRAME;
    Start: PByte;
    Size: SizeInt;
    Stack: record end;
  end;

  TStackRoutine = procedure(Argument: Pointer);

procedure WinRaiseException(Code, Flags, Count: DWord; Parameters: PPointer); stdcall;
  external KernelDLL name 'RaiseException';
procedure WinRtlUnwindEx(Establisher, Target, Cause, Answer: Pointer; Scratch: PContext; History: Pointer); stdcall;
  external KernelDLL name 'RtlUnwindEx';

procedure NarrowTry(var Entry: TTryRecord; Classes: PClass);
begin
  Entry.Catches := Classes;
end;

function IsFinally(Entry: PChainRecord): Boolean;
begin
  Result := not Assigned(Entry^.Cleanup) and (PTryRecord(Entry)^.Catches <> nil) and (PTryRecord(Entry)^.Catches^ = nil);
end;

{ As if a function with that stack pointer had called Routine, which must not return. }
procedure RunOnStack(Argument: Pointer; Routine: TStackRoutine; Stack: Pointer); assembler; nostackframe;
asm
  lea rsp, [r8 - 32]
  and rsp, -16
  push 0
  jmp rdx
end;

{ ---- Arriving at a try ---- }

procedure RenewGuardAndLand(Entry: Pointer);
begin
  PlaceStackGuard(StackGuardPlace);
  LoadRegisters(PTryRecord(Entry)^.Registers);
end;

{ A finally block near the end of the stack may still use the guarantee. The guard is placed from
  below, where nothing lives any more. }
procedure LandAfterOverflow(Entry: PChainRecord); noinline;
var
  Guard: PByte;
begin
  Guard := StackGuardPlace;
  if PTryRecord(Entry)^.Registers[JumpStack] >= Guard + StackPageSize + Ord(IsFinally(Entry)) * UsualStackGuarantee then
    RunOnStack(Entry, @RenewGuardAndLand, Guard);
end;

procedure Land(Entry: PChainRecord); inline;
begin
  if Rarely(StackGuardIsSpent) then
    LandAfterOverflow(Entry);
  LoadRegisters(PTryRecord(Entry)^.Registers);
end;

{ ---- Crossing foreign frames ---- }

{ Windows resumes here, with the stack of the frame that it has unwound to, and that frame's address in RAX. }
procedure ResumeUnwinding; assembler; nostackframe;
asm
  and rsp, -16
  push rax
  jmp Unwind
end;

{ Has Windows unwind the frames below the one that holds Goal. Returns only if the tables do not lead there.
  The handlers on the way are told the cause: C++ runs destructors only for its own exceptions. }
procedure UnwindTo(var Raised: TRaisedException; Goal: Pointer); noinline;
var
  Walk: TStackWalk;
  Cause: PExceptionRecord = nil;
begin
  Raised.Course.Cleared := Goal + 1;
  if not (WalkPast(Walk, Goal) and Walk.WasPascal) then
    Exit;
  Raised.Course.Cleared := Walk.Context^.Rsp;
  if Raised.Course.Catcher <> nil then
  begin
    Cause := @Raised.Cause;
    Cause^.Flags := Cause^.Flags and EXCEPTION_NONCONTINUABLE;
    Cause^.Earlier := nil;
  end;
  WinRtlUnwindEx(Walk.Establisher, @ResumeUnwinding, Cause, Walk.LeftAddress, Walk.Context, nil);
end;

{ No back trace goes along: a module that fpc built would free it with its own heap. }
procedure RaiseAbroad(var Raised: TRaisedException); noreturn; noinline;
var
  Parameters: array[0..3] of Pointer;
begin
  Parameters[0] := Raised.Visible.Addr;
  Parameters[1] := Pointer(Raised.Visible.FObject);
  Parameters[2] := nil;
  Parameters[3] := nil;
  Raised.Course.State := Abroad;
  Raised.Course.Place := @Parameters;
  WinRaiseException(PascalException, EXCEPTION_NONCONTINUABLE, Length(Parameters), @Parameters[0]);
  HaltUnhandled(@Raised.Visible);
end;

{ Goal is nil when only foreign frames are left. A run-time error that has no object is offered to none. }
procedure CrossForeignFrames(var Raised: TRaisedException; Goal: Pointer); noinline;
begin
  if (Raised.Course.Catcher = nil) and (Raised.Visible.FObject <> nil) then
    RaiseAbroad(Raised);
  if Goal <> nil then
    UnwindTo(Raised, Goal);
end;

{ ---- Visits ---- }

procedure ReturnFromVisit(Visit: Pointer);
begin
  MoveBytes(PVisit(Visit)^.Stack, PVisit(Visit)^.Start^, PVisit(Visit)^.Size);
  ThreadBlock^.Handlers := PVisit(Visit)^.Handlers;
  PVisit(Visit)^.Return.Value := 1;
  LoadRegisters(PVisit(Visit)^.Return.Registers);
end;

procedure EnterFinally(Entry: PChainRecord);
var
  Block: PThreadBlock;
begin
  Block := ThreadBlock;
  while (Block^.Handlers >= SPtr) and (Block^.Handlers < PTryRecord(Entry)^.Registers[JumpStack]) do
    Block^.Handlers := Block^.Handlers^.Next;
  LoadRegisters(PTryRecord(Entry)^.Registers);
end;

procedure ContinueVisit(Visit: PVisit); noreturn; noinline;
var
  Entry: PChainRecord;
begin
  while (Chain <> nil) and (Chain < Visit^.Raised.Course.Cleared) do
  begin
    Visit^.Raised.Course.Place := Chain;
    Entry := PassRecord(@Visit^.Raised.Visible);
    if Assigned(Entry^.Cleanup) then
      Entry^.Cleanup(PCleanupRecord(Entry)^.Frame)
    else if IsFinally(Entry) then
      EnterFinally(Entry);
  end;
  RunOnStack(Visit, @ReturnFromVisit, Visit^.Start);
end;

{ Where the Pascal frames end that follow the newest record's without a gap. Windows unwinds them all. }
function TopOfOwnFrames: Pointer; noinline;
var
  Walk: TStackWalk;
begin
  Result := Pointer(Chain) + 1;
  if WalkPast(Walk, Chain) then
    repeat
      Result := Walk.Context^.Rsp;
    until not (LeaveFrame(Walk) and Walk.WasPascal);
end;

{ How much of the stack, from Start up, the finally blocks below Top may overwrite. }
function EndangeredSize(Start: PByte; Top: Pointer): SizeInt;
var
  Entry: PChainRecord;
begin
  Result := 0;
  Entry := Chain;
  while (Entry <> nil) and (Entry < Top) do
  begin
    if IsFinally(Entry) then
      Result := PByte(PTryRecord(Entry)^.Registers[JumpStack]) - Start;
    Entry := Entry^.Previous;
  end;
end;

procedure VisitRecords; noinline;
var
  Top: Pointer;
  Size: SizeInt;
  Visit: PVisit;
begin
  Top := TopOfOwnFrames;
  Size := EndangeredSize(SPtr, Top);
  Visit := HeapAllocate(SizeOf(TVisit) + Size);
  FillBytes(Visit^, SizeOf(TVisit), 0);
  Visit^.Start := SPtr;
  Visit^.Size := Size;
  Visit^.Handlers := ThreadBlock^.Handlers;
  Visit^.Raised.Course.State := Visiting;
  Visit^.Raised.Course.Cleared := Top;
  Visit^.Raised.Visible.Next := NewestRaised;
  NewestRaised := @Visit^.Raised.Visible;
  if SetJmp(Visit^.Return) = 0 then
  begin
    MoveBytes(Visit^.Start^, Visit^.Stack, Size);
    ContinueVisit(Visit);
  end;
  RemoveRaised(NewestRaised, nil);
end;

{ Windows is unwinding the frame below Top for a foreign handler, which now owns the object Kept. }
procedure AbandonFrame(Top: Pointer; Kept: TObject);
begin
  while (NewestRaised <> nil) and (PRaisedException(NewestRaised)^.Course.Place < Top) do
  begin
    if PRaisedException(NewestRaised)^.Course.State = Abroad then
      NewestRaised^.FObject := nil;
    RemoveRaised(NewestRaised, Kept);
  end;
  if (Chain <> nil) and (Chain < Top) then
    VisitRecords;
end;

{ ---- The way along the chain ---- }

procedure Unwind; noinline;
var
  Raised: PRaisedException;
  Entry: PChainRecord;
  Site: TCallSite;
begin
  Raised := PRaisedException(NewestRaised);
  if Rarely(Raised^.Course.State = Visiting) then
    ContinueVisit(PVisit(Raised));
  NoteCallSite(Site);
  while Chain <> nil do
  begin
    Raised^.Course.Place := Chain;
    if (Chain >= Raised^.Course.Cleared) and not LeaveOwnFrames(Site, Chain) then
      CrossForeignFrames(Raised^, Chain);
    Entry := PassRecord(@Raised^.Visible);
    if Entry = Raised^.Course.Catcher then
      Raised^.Course.Catcher := nil;
    if not Assigned(Entry^.Cleanup) then
      Land(Entry);
    Entry^.Cleanup(PCleanupRecord(Entry)^.Frame);
  end;
  { After an overflow the root is unwound to in any case, so that the report has room. }
  if (RootFrame = nil)
    or (RootFrame >= Raised^.Course.Cleared) and (StackGuardIsSpent or not LeaveOwnFrames(Site, RootFrame)) then
    CrossForeignFrames(Raised^, RootFrame);
  HaltUnhandled(@Raised^.Visible);
end;
