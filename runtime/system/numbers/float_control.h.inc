{ The floating-point unit's traps, rounding and precision. }

type
  TFPURoundingMode = (rmNearest, rmDown, rmUp, rmTruncate);
  TFPUPrecisionMode = (pmSingle, pmReserved, pmDouble, pmExtended);
  TFPUException = (exInvalidOp, exDenormalized, exZeroDivide, exOverflow, exUnderflow, exPrecision);
  TFPUExceptionMask = set of TFPUException;

const
  float_flag_invalid = exInvalidOp;
  float_flag_denormal = exDenormalized;
  float_flag_divbyzero = exZeroDivide;
  float_flag_overflow = exOverflow;
  float_flag_underflow = exUnderflow;
  float_flag_inexact = exPrecision;
  float_round_nearest_even = rmNearest;
  float_round_down = rmDown;
  float_round_up = rmUp;
  float_round_to_zero = rmTruncate;

threadvar
  softfloat_exception_mask: TFPUExceptionMask;
  softfloat_exception_flags: TFPUExceptionMask;
  softfloat_rounding_mode: TFPURoundingMode;

procedure float_raise(Condition: TFPUException);
procedure float_raise(Conditions: TFPUExceptionMask);

{$if defined(CPUX86_64) or defined(CPUI386)}
var
  { What each new thread starts with. Setting a control word sets its default too. }
{$ifdef CPUX86_64}
  Default8087CW: Word = $1372;
{$else}
  Default8087CW: Word = $1332;
{$endif}
  DefaultMXCSR: LongWord = $1900;

procedure Set8087CW(ControlWord: Word);
function Get8087CW: Word; intrinsic 'get_x87_control';
procedure SetMXCSR(ControlWord: LongWord);
function GetMXCSR: LongWord; intrinsic 'get_float_control';
procedure SetSSECSR(ControlWord: LongWord); deprecated 'Use SetMXCSR';
function GetSSECSR: LongWord; deprecated 'Use GetMXCSR';
{$endif}

procedure SysInitFPU;
procedure SysResetFPU;

{$if FPC_FULLVERSION >= 30301}
type
{$if defined(CPUX86_64) or defined(CPUI386)}
  TNativeFPUControlWord = record
    CW8087: Word;
    MXCSR: DWord;
  end;
{$elseif defined(EMBEDDED)}
  { Floats in software have nothing to control. }
  TNativeFPUControlWord = record
  end;
{$else}
  TNativeFPUControlWord = SizeUInt;
{$endif}

function GetNativeFPUControlWord: TNativeFPUControlWord;
procedure SetNativeFPUControlWord(const CW: TNativeFPUControlWord);
{$endif}
