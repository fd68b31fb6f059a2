{ The functions of C's mathematical library, under its rules for unusual arguments. }

{$ifdef UNIX}
function RealExp(X: Double): Double; cdecl; external 'm' name 'exp';
function RealExp2(X: Double): Double; cdecl; external 'm' name 'exp2';
function RealExpm1(X: Double): Double; cdecl; external 'm' name 'expm1';
function RealCbrt(X: Double): Double; cdecl; external 'm' name 'cbrt';
function RealLog(X: Double): Double; cdecl; external 'm' name 'log';
function RealLog2(X: Double): Double; cdecl; external 'm' name 'log2';
function RealLog10(X: Double): Double; cdecl; external 'm' name 'log10';
function RealLog1p(X: Double): Double; cdecl; external 'm' name 'log1p';
function RealSin(X: Double): Double; cdecl; external 'm' name 'sin';
function RealCos(X: Double): Double; cdecl; external 'm' name 'cos';
function RealTan(X: Double): Double; cdecl; external 'm' name 'tan';
function RealAsin(X: Double): Double; cdecl; external 'm' name 'asin';
function RealAcos(X: Double): Double; cdecl; external 'm' name 'acos';
function RealAtan(X: Double): Double; cdecl; external 'm' name 'atan';
function RealSinh(X: Double): Double; cdecl; external 'm' name 'sinh';
function RealCosh(X: Double): Double; cdecl; external 'm' name 'cosh';
function RealTanh(X: Double): Double; cdecl; external 'm' name 'tanh';
function RealAsinh(X: Double): Double; cdecl; external 'm' name 'asinh';
function RealAcosh(X: Double): Double; cdecl; external 'm' name 'acosh';
function RealAtanh(X: Double): Double; cdecl; external 'm' name 'atanh';
function RealAtan2(X, Y: Double): Double; cdecl; external 'm' name 'atan2';
function RealFmod(X, Y: Double): Double; cdecl; external 'm' name 'fmod';
function RealPow(X, Y: Double): Double; cdecl; external 'm' name 'pow';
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
function RealAtan2(X, Y: Double): Double;
function RealFmod(X, Y: Double): Double;
function RealPow(X, Y: Double): Double;
{$endif}
