{ The functions of C's mathematical library, under its rules for unusual arguments. }

{$ifndef EMBEDDED}
const
  MathLibrary = {$ifdef WINDOWS} 'ucrtbase' {$else} 'm' {$endif};

function RealExp(X: Double): Double; cdecl; external MathLibrary name 'exp';
function RealExp2(X: Double): Double; cdecl; external MathLibrary name 'exp2';
function RealExpm1(X: Double): Double; cdecl; external MathLibrary name 'expm1';
function RealCbrt(X: Double): Double; cdecl; external MathLibrary name 'cbrt';
function RealLog(X: Double): Double; cdecl; external MathLibrary name 'log';
function RealLog2(X: Double): Double; cdecl; external MathLibrary name 'log2';
function RealLog10(X: Double): Double; cdecl; external MathLibrary name 'log10';
function RealLog1p(X: Double): Double; cdecl; external MathLibrary name 'log1p';
function RealSin(X: Double): Double; cdecl; external MathLibrary name 'sin';
function RealCos(X: Double): Double; cdecl; external MathLibrary name 'cos';
function RealTan(X: Double): Double; cdecl; external MathLibrary name 'tan';
function RealAsin(X: Double): Double; cdecl; external MathLibrary name 'asin';
function RealAcos(X: Double): Double; cdecl; external MathLibrary name 'acos';
function RealAtan(X: Double): Double; cdecl; external MathLibrary name 'atan';
function RealSinh(X: Double): Double; cdecl; external MathLibrary name 'sinh';
function RealCosh(X: Double): Double; cdecl; external MathLibrary name 'cosh';
function RealTanh(X: Double): Double; cdecl; external MathLibrary name 'tanh';
function RealAsinh(X: Double): Double; cdecl; external MathLibrary name 'asinh';
function RealAcosh(X: Double): Double; cdecl; external MathLibrary name 'acosh';
function RealAtanh(X: Double): Double; cdecl; external MathLibrary name 'atanh';
function RealErf(X: Double): Double; cdecl; external MathLibrary name 'erf';
function RealErfc(X: Double): Double; cdecl; external MathLibrary name 'erfc';
function RealAtan2(X, Y: Double): Double; cdecl; external MathLibrary name 'atan2';
function RealFmod(X, Y: Double): Double; cdecl; external MathLibrary name 'fmod';
function RealPow(X, Y: Double): Double; cdecl; external MathLibrary name 'pow';
{$else}
function RealExp(X: Double): Double;
function RealExp2(X: Double): Double;
function RealExpm1(X: Double): Double;
function RealCbrt(X: Double): Double;
function RealLog(X: Double): Double;
function RealLog2(X: Double): Double;
function RealLog10(X: Double): Double;
function RealLog1p(X: Double): Double;
function RealSin(X: Double): Double;
function RealCos(X: Double): Double;
function RealTan(X: Double): Double;
function RealAsin(X: Double): Double;
function RealAcos(X: Double): Double;
function RealAtan(X: Double): Double;
function RealSinh(X: Double): Double;
function RealCosh(X: Double): Double;
function RealTanh(X: Double): Double;
function RealAsinh(X: Double): Double;
function RealAcosh(X: Double): Double;
function RealAtanh(X: Double): Double;
function RealErf(X: Double): Double;
function RealErfc(X: Double): Double;
function RealAtan2(X, Y: Double): Double;
function RealFmod(X, Y: Double): Double;
function RealPow(X, Y: Double): Double;
{$endif}
