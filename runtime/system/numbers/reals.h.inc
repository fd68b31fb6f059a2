{ Routines on reals. Abs, Sqr, Sqrt, Trunc and Round compute in their argument's own real type. }

function Pi: ValReal; intrinsic 'pi';
function Abs(Value: ValReal): ValReal; intrinsic 'abs';
function Sqr(Value: ValReal): ValReal; intrinsic 'sqr';
function Sqrt(Value: ValReal): ValReal; intrinsic 'sqrt';
function Trunc(Value: ValReal): Int64; intrinsic 'trunc';
function Round(Value: ValReal): Int64; intrinsic 'round';
function Int(Value: ValReal): ValReal; intrinsic 'int';
function Frac(Value: ValReal): ValReal; intrinsic 'frac';
function Sin(Angle: ValReal): ValReal; inline;
function Cos(Angle: ValReal): ValReal; inline;
function ArcTan(Value: ValReal): ValReal; inline;
function Ln(Value: ValReal): ValReal; inline;
function Exp(Value: ValReal): ValReal; inline;
function FPower10(Value: Extended; Power: LongInt): Extended;

function FMASingle(Left, Right, Addend: Single): Single; inline;
function FMADouble(Left, Right, Addend: Double): Double; inline;
function FMAExtended(Left, Right, Addend: Extended): Extended; inline;

type
  { Turbo Pascal's six-byte real: an exponent byte, 39 fraction bits and a sign. }
  Real48 = array[0..5] of Byte;

function Real2Double(Source: Real48): Double;
operator :=(Source: Real48): Double;
{$ifdef FPC_HAS_TYPE_EXTENDED}
operator :=(Source: Real48): Extended;
{$endif}
