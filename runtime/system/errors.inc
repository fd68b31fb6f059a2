{ Run-time errors. One goes first to ErrorProc, which may raise an exception.
  Otherwise it unwinds as an exception without an object, and then halts. }

var
  { The callers of the code at ErrorAddr, saved while their frames still stand. }
  ErrorCallers: array[0..7] of CodePointer;
  ErrorCallerCount: SizeInt;

procedure NoteError(Code: LongInt; Address: CodePointer; Frame: Pointer);
begin
  ErrorCode := Code;
  ErrorAddr := Address;
  ErrorCallerCount := CollectCallers(Frame, 0, Smaller(Max_Frame_Dump, Length(ErrorCallers)), @ErrorCallers[0]);
end;

{ A call through nil fails at address nil, which ErrorAddr would read as no error. }
function VisibleAddress(Address: CodePointer): CodePointer;
begin
  Result := Address;
  if Result = nil then
    Result := CodePointer(1);
end;

procedure HaltAt(Code: LongInt; Address: CodePointer; Frame: Pointer); noreturn;
begin
  NoteError(Code, VisibleAddress(Address), Frame);
  Halt(Code);
end;

procedure FailAt(Code: LongInt; Address: CodePointer; Frame: Pointer); noreturn; [public, alias: 'FPC_BREAK_ERROR'];
begin
  if Assigned(ErrorProc) then
    ErrorProc(Code, Address, Frame);
{$ifdef EMBEDDED}
  if LinksNoRecords then
    HaltAt(Code, Address, Frame);
{$endif}
  NoteError(Code, VisibleAddress(Address), Frame);
  RaiseObjectAt(nil, Address, Frame);
end;

{$ifndef EMBEDDED}
{ The margin is for the handlers. They may be checked too, so the error is raised only once. }
procedure CheckStack(var Marker: Byte); noinline;
begin
  if StackError or (StackLength = 0) or (@Marker > StackBottom + Smaller(StackLength div 8, 64 * 1024)) then
    Exit;
  StackError := True;
  FailWithCode(202);
end;
{$endif}

function ErrorFile: PText;
begin
  if WriteErrorsToStdErr then
    Result := @StdErr
  else
    Result := @StdOut;
end;

procedure ReportError;
begin
  InOutRes := 0;
  WriteLn(ErrorFile^, 'Runtime error ', ErrorCode, ' at $', HexStr(ErrorAddr));
  WriteLn(ErrorFile^, BacktraceStrFunc(ErrorAddr));
  WriteCallers(ErrorFile^, @ErrorCallers[0], ErrorCallerCount);
  WriteLn(ErrorFile^);
end;

{ For a service whose manager no unit has set. }
procedure FailForWantOf(const Service, UnitName: ShortString; Code: LongInt); noreturn;
begin
  if IsConsole then
    WriteLn(StdErr, 'This program uses ', Service, ': put ', UnitName, ' first in its uses clause.');
  FailWithCode(Code);
end;

procedure FailWithCode(Code: LongInt); noinline; [public, alias: 'FPC_HANDLEERROR'];
begin
  FailAt(Code, ReturnAddress, Get_Caller_Frame(FrameAddress));
end;

procedure FailRangeCheck; noinline; [public, alias: 'FPC_RANGEERROR'];
begin
  FailAt(201, ReturnAddress, Get_Caller_Frame(FrameAddress));
end;

procedure FailOverflowCheck; noinline;
begin
  FailAt(215, ReturnAddress, Get_Caller_Frame(FrameAddress));
end;

{$ifdef WINDOWS}
procedure OfferDivisionByZero; forward;
{$endif}

procedure FailDivisionByZero; noinline;
begin
{$ifdef WINDOWS}
  OfferDivisionByZero;
{$endif}
  FailAt(200, ReturnAddress, Get_Caller_Frame(FrameAddress));
end;

procedure FailInvalidCast; noinline;
begin
  FailAt(219, ReturnAddress, Get_Caller_Frame(FrameAddress));
end;

procedure FailObjectCheck; noinline;
begin
  FailAt(210, ReturnAddress, Get_Caller_Frame(FrameAddress));
end;

procedure FailThreadOperation; noinline; [public, alias: 'FPC_THREADERROR'];
begin
  FailAt(236, ReturnAddress, Get_Caller_Frame(FrameAddress));
end;

procedure AbstractError; noinline; [public, alias: 'FPC_ABSTRACTERROR'];
begin
  if Assigned(AbstractErrorProc) then
    AbstractErrorProc();
  FailAt(211, ReturnAddress, Get_Caller_Frame(FrameAddress));
end;

procedure FailAbstractCall;
begin
  AbstractError;
end;

procedure EmptyMethod; [public, alias: 'FPC_EMPTYMETHOD'];
begin
end;

procedure FailAssertion(const Message, FileName: ShortString; Line: LongInt); noinline;
begin
  if Assigned(AssertErrorProc) then
    AssertErrorProc(Message, FileName, Line, Get_Caller_Frame(FrameAddress))
  else
    FailAt(227, ReturnAddress, Get_Caller_Frame(FrameAddress));
end;

procedure SysAssert(const Msg, FName: ShortString; LineNo: LongInt; ErrorAddr: Pointer);
begin
  if Msg = '' then
    Write(StdErr, 'Assertion failed')
  else
    Write(StdErr, Msg);
  WriteLn(StdErr, ' (', FName, ', line ', LineNo, ').');
  WriteLn(StdErr);
  Halt(227);
end;

procedure CheckSafeCall(Status: HResult); noinline;
begin
  if Status >= 0 then
    Exit;
  if Assigned(SafeCallErrorProc) then
    SafeCallErrorProc(Status, FrameAddress);
  FailAt(229, ReturnAddress, Get_Caller_Frame(FrameAddress));
end;

procedure RunError(W: Word); noinline; [public, alias: 'FPC_RUNERROR'];
begin
  HaltAt(W, ReturnAddress, Get_Caller_Frame(FrameAddress));
end;

procedure RunError;
begin
  RunError(0);
end;

procedure Error(RunTimeError: TRuntimeError);
begin
  RunError(RuntimeErrorExitCodes[RunTimeError]);
end;
