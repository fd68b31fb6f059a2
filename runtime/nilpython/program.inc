{ A Python program's start and end, and its floating-point settings. Only x86
  traps at all. Pascal's settings are System's defaults, which masking leaves alone. }

threadvar
  AreTrapsMasked: Boolean;

{$if defined(CPUX86_64) or defined(CPUI386)}
procedure LoadX87Control(ControlWord: Word); intrinsic 'set_x87_control';
procedure LoadFloatControl(ControlWord: LongWord); intrinsic 'set_float_control';
procedure ClearX87Status; intrinsic 'clear_x87_status';
{$endif}

procedure MaskTraps;
const
  AllX87Masks = $3F;
  AllSseMasks = $1F80;
begin
  AreTrapsMasked := True;
{$if defined(CPUX86_64) or defined(CPUI386)}
  LoadX87Control(Default8087CW or AllX87Masks);
  LoadFloatControl(AllSseMasks);
{$endif}
end;

procedure UnmaskTraps;
begin
  AreTrapsMasked := False;
{$if defined(CPUX86_64) or defined(CPUI386)}
  ClearX87Status;
  LoadX87Control(Default8087CW);
  LoadFloatControl(DefaultMXCSR);
{$endif}
end;

procedure EnterCounting; external name 'WAGER_ENTER_COUNTING';
procedure LeaveCounting; external name 'WAGER_LEAVE_COUNTING';

class operator TInPython.Initialize(var Guard: TInPython);
begin
  EnterCounting;
  Guard.WasMasked := AreTrapsMasked;
  if not Guard.WasMasked then
    MaskTraps;
end;

class operator TInPython.Finalize(var Guard: TInPython);
begin
  if not Guard.WasMasked then
    UnmaskTraps;
  LeaveCounting;
end;

{$ifndef EMBEDDED}
var
  OutputBuffer: array[0..16383] of Byte;
{$endif}

{ Raises the run-time errors that Python has exceptions for. }
procedure RaiseRunError(Code: LongInt; Address: CodePointer; Frame: Pointer);
begin
  MaskTraps;
  case Code of
    202: Throw(RecursionError, 'maximum recursion depth exceeded');
    203: Throw(MemoryError, '');
    216: Throw(AttributeError, 'an attribute or a global is used before it is given a value');
  end;
end;

{$ifdef UNIX}
type
  TResourceLimit = record
    Current, Greatest: PtrUInt;
  end;

function LibcGetrlimit(Resource: LongInt; out Limit: TResourceLimit): LongInt; cdecl;
  external 'c' name 'getrlimit';
function LibcSetrlimit(Resource: LongInt; constref Limit: TResourceLimit): LongInt; cdecl;
  external 'c' name 'setrlimit';
{$endif}

procedure EnlargeStack;
{$ifdef UNIX}
const
  StackResource = 3;
  { Linux leaves a little more than this free below the stack. }
  Wanted = 120 * 1024 * 1024;
var
  Limit: TResourceLimit;
begin
  if (LibcGetrlimit(StackResource, Limit) = 0) and (Limit.Current < Wanted) then
  begin
    Limit.Current := Limit.Greatest;
    if Limit.Greatest > Wanted then
      Limit.Current := Wanted;
    LibcSetrlimit(StackResource, Limit);
  end;
{$else}
begin
{$endif}
end;

procedure StartProgram;
begin
  MaskTraps;
  if ErrorProc = nil then
    ErrorProc := @RaiseRunError;
  AdaptSystem;
{$ifndef EMBEDDED}
  Flush(Output);
  SetTextBuf(Output, OutputBuffer);
{$endif}
end;

procedure SetExitCode(Code: Int64);
begin
  ExitCode := LongInt(Code) {$ifndef WINDOWS} and $FF {$endif};
end;

procedure ReportFailure(const Message: string);
begin
  FlushText(@Output);
  WriteText(@StdErr, JoinTwo(Message, #10));
  ExitCode := 1;
end;
