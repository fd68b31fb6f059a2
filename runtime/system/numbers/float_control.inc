{ The floating-point unit's traps, rounding and precision. }

procedure float_raise(Condition: TFPUException);
begin
  float_raise([Condition]);
end;

procedure float_raise(Conditions: TFPUExceptionMask);
const
  ErrorCodes: array[TFPUException] of Byte = (207, 216, 208, 205, 206, 207);
var
  Condition: TFPUException;
begin
  softfloat_exception_flags := softfloat_exception_flags + Conditions;
  for Condition in softfloat_exception_flags - softfloat_exception_mask do
  begin
    softfloat_exception_flags := [];
    FailWithCode(ErrorCodes[Condition]);
  end;
end;

{$if defined(CPUX86_64) or defined(CPUI386)}
procedure LoadX87Control(ControlWord: Word); intrinsic 'set_x87_control';
procedure LoadFloatControl(ControlWord: LongWord); intrinsic 'set_float_control';
procedure ClearX87Status; intrinsic 'clear_x87_status';
procedure ResetX87; intrinsic 'reset_x87';

procedure Set8087CW(ControlWord: Word);
begin
  Default8087CW := ControlWord;
  ClearX87Status;
  LoadX87Control(ControlWord);
end;

procedure SetMXCSR(ControlWord: LongWord);
begin
  DefaultMXCSR := ControlWord;
  LoadFloatControl(ControlWord);
end;

procedure SetSSECSR(ControlWord: LongWord);
begin
  SetMXCSR(ControlWord);
end;

function GetSSECSR: LongWord;
begin
  Result := GetMXCSR;
end;
{$endif}

{ Empties the unit, forgets pending conditions and loads the default control words. }
procedure SysResetFPU;
{$if defined(CPUX86_64) or defined(CPUI386)}
const
  StickyFlags = $3F;
{$endif}
begin
  softfloat_exception_flags := [];
{$if defined(CPUX86_64) or defined(CPUI386)}
  ResetX87;
  LoadX87Control(Default8087CW);
  LoadFloatControl(DefaultMXCSR and not LongWord(StickyFlags));
{$endif}
end;

const
  UsualSoftFloatMask = [exDenormalized, exUnderflow, exPrecision];

procedure SysInitFPU;
begin
  softfloat_exception_mask := UsualSoftFloatMask;
  SysResetFPU;
end;

{ Runs at start-up, in each new thread, and after a signal. }
procedure InitFloatUnit;
begin
  SysInitFPU;
end;

{ For a library: the host's mode becomes the default. }
procedure KeepFloatMode;
begin
  softfloat_exception_mask := UsualSoftFloatMask;
{$if defined(CPUX86_64) or defined(CPUI386)}
  Default8087CW := Get8087CW;
  DefaultMXCSR := GetMXCSR;
{$endif}
end;

{$if FPC_FULLVERSION >= 30301}
{$if defined(CPUAARCH64) or defined(CPUARM)}
type
  { C's fenv_t. On 32 bits it ends after the first field. }
  TFloatEnvironment = record
    Control, Status: LongWord;
  end;

function fegetenv(out Environment: TFloatEnvironment): LongInt; cdecl; external 'm';
function fesetenv(constref Environment: TFloatEnvironment): LongInt; cdecl; external 'm';

function FloatEnvironment: TFloatEnvironment;
begin
  fegetenv(Result);
end;

procedure LoadControl(Control: LongWord);
const
  RoundingShift = 22;
  Modes: array[0..3] of TFPURoundingMode = (rmNearest, rmUp, rmDown, rmTruncate);
var
  Environment: TFloatEnvironment;
begin
  Environment := FloatEnvironment;
  Environment.Control := Control;
  fesetenv(Environment);
  softfloat_rounding_mode := Modes[Control shr RoundingShift and 3];
end;
{$endif}

function GetNativeFPUControlWord: TNativeFPUControlWord;
begin
{$if defined(CPUX86_64) or defined(CPUI386)}
  Result.CW8087 := Get8087CW;
  Result.MXCSR := GetMXCSR;
{$elseif not defined(EMBEDDED)}
  Result := FloatEnvironment.Control;
{$endif}
end;

procedure SetNativeFPUControlWord(const CW: TNativeFPUControlWord);
begin
{$if defined(CPUX86_64) or defined(CPUI386)}
  Set8087CW(CW.CW8087);
  SetMXCSR(CW.MXCSR);
{$elseif not defined(EMBEDDED)}
  LoadControl(CW);
{$endif}
end;
{$endif}
