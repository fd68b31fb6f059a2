{ The handler that Windows calls for each of this module's frames: once while it searches for someone
  to catch an exception, and again as it unwinds. So the handlers of foreign code further in always
  come first. What a try record will catch becomes a Pascal exception. }

const
  STATUS_ACCESS_VIOLATION = $C0000005;
  STATUS_ILLEGAL_INSTRUCTION = $C000001D;
  STATUS_ARRAY_BOUNDS_EXCEEDED = $C000008C;
  STATUS_FLOAT_DENORMAL_OPERAND = $C000008D;
  STATUS_FLOAT_DIVIDE_BY_ZERO = $C000008E;
  STATUS_FLOAT_INEXACT_RESULT = $C000008F;
  STATUS_FLOAT_INVALID_OPERATION = $C0000090;
  STATUS_FLOAT_OVERFLOW = $C0000091;
  STATUS_FLOAT_STACK_CHECK = $C0000092;
  STATUS_FLOAT_UNDERFLOW = $C0000093;
  STATUS_INTEGER_DIVIDE_BY_ZERO = $C0000094;
  STATUS_INTEGER_OVERFLOW = $C0000095;
  STATUS_PRIVILEGED_INSTRUCTION = $C0000096;
  STATUS_STACK_OVERFLOW = $C00000FD;
  STATUS_CONTROL_C_EXIT = $C000013A;
  STATUS_FLOAT_MULTIPLE_FAULTS = $C00002B4;
  STATUS_FLOAT_MULTIPLE_TRAPS = $C00002B5;
  { Tells a debugger a thread's name. }
  ThreadNameException = $406D1388;

  FloatErrors = [205..208];
  ExternalError = 255;

type
  TDispatcherContext = record
    Address, Module: Pointer;
    Entry: PRuntimeFunction;
    Establisher, Target: Pointer;
  end;

  TExceptionPointers = record
    Cause: PExceptionRecord;
    Context: PContext;
  end;

  TExceptionFilter = function(constref Pointers: TExceptionPointers): LongInt; stdcall;

function WinSetUnhandledExceptionFilter(Filter: TExceptionFilter): TExceptionFilter; stdcall;
  external KernelDLL name 'SetUnhandledExceptionFilter';

{ ---- What has happened ---- }

{ The first of the conditions that are flagged and not masked. }
function ErrorOfSseTrap(MxCsr: DWord): LongInt;
const
  Errors: array[0..5] of Byte = (207, 206, 208, 205, 206, 207);
  MaskShift = 7;
begin
  MxCsr := MxCsr and not (MxCsr shr MaskShift) and (1 shl Length(Errors) - 1);
  if MxCsr = 0 then
    Exit(207);
  Result := Errors[BsfDWord(MxCsr)];
end;

function ErrorOfFault(constref Cause: TExceptionRecord; constref Context: TContext): LongInt;
begin
  case Cause.Code of
    STATUS_INTEGER_DIVIDE_BY_ZERO: Result := 200;
    STATUS_ARRAY_BOUNDS_EXCEEDED: Result := 201;
    STATUS_STACK_OVERFLOW: Result := 202;
    STATUS_FLOAT_OVERFLOW: Result := 205;
    STATUS_FLOAT_UNDERFLOW, STATUS_FLOAT_DENORMAL_OPERAND: Result := 206;
    STATUS_FLOAT_INVALID_OPERATION, STATUS_FLOAT_INEXACT_RESULT, STATUS_FLOAT_STACK_CHECK: Result := 207;
    STATUS_FLOAT_DIVIDE_BY_ZERO: Result := 208;
    STATUS_FLOAT_MULTIPLE_FAULTS, STATUS_FLOAT_MULTIPLE_TRAPS: Result := ErrorOfSseTrap(Context.MxCsr);
    STATUS_INTEGER_OVERFLOW: Result := 215;
    STATUS_ACCESS_VIOLATION, STATUS_ILLEGAL_INSTRUCTION: Result := 216;
    STATUS_CONTROL_C_EXIT: Result := 217;
    STATUS_PRIVILEGED_INSTRUCTION: Result := 218;
  else
    Result := ExternalError;
  end;
end;

{ Nil unless it is a raise, of this module or of another. }
function RaisedObject(constref Cause: TExceptionRecord): TObject;
begin
  Result := nil;
  if (Cause.Code = PascalException) and (Cause.ParameterCount >= 2) then
    Result := TObject(Cause.Parameters[1]);
end;

{ ---- Who catches it ---- }

{ Nil stands for a run-time error. ErrorProc may make an exception of any class from that. }
function ClassOfError(Error: LongInt): TClass;
type
  TClassifier = function(Error: LongInt): TClass;
begin
  Result := nil;
  if ExceptClsProc <> nil then
    Result := TClassifier(ExceptClsProc)(Error);
end;

function TryCatches(constref Entry: TTryRecord; Kind: TClass): Boolean;
var
  Caught: PClass;
begin
  Caught := Entry.Catches;
  if Caught = nil then
    Exit(True);
  if Kind = nil then
    Exit((Caught^ <> nil) and Assigned(ErrorProc));
  while (Caught^ <> nil) and not Kind.InheritsFrom(Caught^) do
    Inc(Caught);
  Result := Caught^ <> nil;
end;

{ A try record, the root, or nil. }
function CatcherOfClass(Kind: TClass): Pointer;
var
  Entry: PChainRecord;
begin
  Entry := Chain;
  while Entry <> nil do
  begin
    if not Assigned(Entry^.Cleanup) and TryCatches(PTryRecord(Entry)^, Kind) then
      Exit(Entry);
    Entry := Entry^.Previous;
  end;
  Result := RootFrame;
end;

function CatcherOf(constref Cause: TExceptionRecord; constref Context: TContext): Pointer;
begin
  if RaisedObject(Cause) <> nil then
    Result := CatcherOfClass(RaisedObject(Cause).ClassType)
  else
    Result := CatcherOfClass(ClassOfError(ErrorOfFault(Cause, Context)));
end;

{ Divisors are tested, so the processor never reports one. A DLL's host expects to hear from it. }
procedure OfferDivisionByZero;
begin
  if IsLibrary and (CatcherOfClass(ClassOfError(200)) = nil) then
    WinRaiseException(STATUS_INTEGER_DIVIDE_BY_ZERO, EXCEPTION_NONCONTINUABLE, 0, nil);
end;

{ ---- Catching it ---- }

procedure AddFault(constref Cause: TExceptionRecord; constref Context: TContext);
type
  TFactory = function(Error: LongInt; constref Cause: TExceptionRecord): TObject;
var
  Error: LongInt;
  Instance: TObject = nil;
begin
  Error := ErrorOfFault(Cause, Context);
  if Error in FloatErrors then
    SysResetFPU;
  if Cause.Code = STATUS_STACK_OVERFLOW then
    StackGuardIsSpent := True;
  if ExceptObjProc <> nil then
    Instance := TFactory(ExceptObjProc)(Error, Cause);
  if Instance = nil then
    FailAt(Error, Cause.Address, Context.Rsp);
  AddRaised(Instance, Cause.Address, Context.Rsp);
end;

procedure Catch(constref Cause: TExceptionRecord; constref Context: TContext; Catcher: Pointer); noreturn;
var
  Instance: TObject;
begin
  Instance := RaisedObject(Cause);
  if Instance = nil then
    AddFault(Cause, Context)
  else if (NewestRaised = nil) or (NewestRaised^.FObject <> Instance)
    or (PRaisedException(NewestRaised)^.Course.State <> Abroad) then
    AddRaised(Instance, Cause.Parameters[0], Context.Rsp);
  PRaisedException(NewestRaised)^.Course.State := AtHome;
  PRaisedException(NewestRaised)^.Course.Catcher := Catcher;
  PRaisedException(NewestRaised)^.Cause := Cause;
  Unwind;
end;

{ ---- The handlers ---- }

threadvar
  { The search under way. Reading the chain anew for each frame would take too long in a deep recursion. }
  Search: record
    Cause: PExceptionRecord;
    Newest: PChainRecord;
    Reached, Catcher: Pointer;
  end;

procedure SearchFrame(constref Cause: TExceptionRecord; constref Context: TContext; Top: Pointer);
var
  Catcher: Pointer;
begin
  Catcher := Search.Catcher;
  if (Search.Cause <> @Cause) or (Search.Newest <> Chain) or (Search.Reached >= Top) then
    Catcher := CatcherOf(Cause, Context);
  if (Catcher <> nil) and (Catcher < Top) then
  begin
    Search.Cause := nil;
    Catch(Cause, Context, Catcher);
  end;
  Search.Cause := @Cause;
  Search.Newest := Chain;
  Search.Reached := Top;
  Search.Catcher := Catcher;
end;

function HandleFrame(constref Cause: TExceptionRecord; Establisher: PByte; constref Context: TContext;
  constref Dispatcher: TDispatcherContext): LongInt; stdcall; [public, alias: 'WAGER_FRAME_HANDLER'];
const
  EXCEPTION_UNWINDING = 2;
  EXCEPTION_EXIT_UNWIND = 4;
  EXCEPTION_TARGET_UNWIND = $20;
  ExceptionContinueExecution = 0;
  ExceptionContinueSearch = 1;
var
  Top: Pointer;
  RbpDepth: SizeInt;
begin
  Result := ExceptionContinueSearch;
  Top := Establisher + MeasureFrame(UnwindInfoOf(Dispatcher.Entry)^, RbpDepth);
  if Cause.Flags and (EXCEPTION_UNWINDING or EXCEPTION_EXIT_UNWIND) <> 0 then
  begin
    Search.Cause := nil;
    if (Dispatcher.Target <> Pointer(@ResumeUnwinding)) and (Cause.Flags and EXCEPTION_TARGET_UNWIND = 0) then
      AbandonFrame(Top, RaisedObject(Cause));
  end
  else if (Cause.Code = ThreadNameException) and (Cause.Flags and EXCEPTION_NONCONTINUABLE = 0) then
    Result := ExceptionContinueExecution
  else
    SearchFrame(Cause, Context, Top);
end;

var
  FormerFilter: TExceptionFilter;

{ For a thread with no root. If the exception has passed Pascal code, it ends the program as in any other. }
function FilterUnhandled(constref Pointers: TExceptionPointers): LongInt; stdcall;
const
  EXCEPTION_CONTINUE_SEARCH = 0;
begin
  if Search.Cause = Pointers.Cause then
    Catch(Pointers.Cause^, Pointers.Context^, Nobody);
  Result := EXCEPTION_CONTINUE_SEARCH;
  if Assigned(FormerFilter) then
    Result := FormerFilter(Pointers);
end;

{ The caller becomes the main thread's root. }
procedure PlatformCatchFaults; noinline;
begin
  RootFrame := Get_Caller_Frame(FrameAddress);
  FormerFilter := WinSetUnhandledExceptionFilter(@FilterUnhandled);
end;
