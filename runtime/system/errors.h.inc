{ Run-time errors, assertions, and the hooks that turn them into exceptions. }

type
  TRuntimeError = (reNone, reOutOfMemory, reInvalidPtr, reDivByZero, reRangeError,
    reIntOverflow, reInvalidOp, reZeroDivide, reOverflow, reUnderflow,
    reInvalidCast, reAccessViolation, rePrivInstruction, reControlBreak, reStackOverflow,
    reVarTypeCast, reVarInvalidOp, reVarDispatch, reVarArrayCreate, reVarNotArray,
    reVarArrayBounds, reAssertionFailed, reExternalException, reIntfCastError, reSafeCallError,
    reQuit, reCodesetConversion, reNoDynLibsSupport, reThreadError);

  TErrorProc = procedure(ErrNo: LongInt; Address: CodePointer; Frame: Pointer);
  TAbstractErrorProc = procedure;
  TAssertErrorProc = procedure(const Msg, FName: ShortString; LineNo: LongInt; ErrorAddr: Pointer);
  TSafeCallErrorProc = procedure(Error: HResult; Addr: Pointer);

procedure Error(RunTimeError: TRuntimeError);
procedure RunError(W: Word); noreturn;
procedure RunError; noreturn;
procedure AbstractError;
procedure EmptyMethod;
procedure SysAssert(const Msg, FName: ShortString; LineNo: LongInt; ErrorAddr: Pointer);

const
  RuntimeErrorExitCodes: array[TRuntimeError] of Byte = (0, 203, 204, 200, 201,
    215, 207, 200, 205, 206,
    219, 216, 218, 217, 202,
    220, 221, 222, 223, 224,
    225, 227, 212, 228, 229,
    233, 234, 235, 236);

  ErrorAddr: CodePointer = nil;
  ErrorCode: Word = 0;
  StackError: Boolean = False;

  ErrorProc: TErrorProc = nil;
  AbstractErrorProc: TAbstractErrorProc = nil;
  AssertErrorProc: TAssertErrorProc = @SysAssert;
  SafeCallErrorProc: TSafeCallErrorProc = nil;

var
  WriteErrorsToStdErr: Boolean = True;
  NoErrMsg: Boolean = False;
