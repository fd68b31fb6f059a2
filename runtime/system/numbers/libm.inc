{ The transcendental functions, from the C library or from unit Freestanding. On x86-64
  they are the processor's, as under fpc. }

{$if defined(CPUX86_64) and defined(FPC_HAS_TYPE_EXTENDED)}
{$I x87_functions.inc}
{$elseif defined(FPC_HAS_TYPE_EXTENDED)}
function PlatformSin(Angle: CExtended): CExtended; cdecl; external {$ifndef WINDOWS} 'm' {$endif} name 'sinl';
function PlatformCos(Angle: CExtended): CExtended; cdecl; external {$ifndef WINDOWS} 'm' {$endif} name 'cosl';
function PlatformArcTan(Value: CExtended): CExtended; cdecl; external {$ifndef WINDOWS} 'm' {$endif} name 'atanl';
function PlatformLn(Value: CExtended): CExtended; cdecl; external {$ifndef WINDOWS} 'm' {$endif} name 'logl';
function PlatformExp(Value: CExtended): CExtended; cdecl; external {$ifndef WINDOWS} 'm' {$endif} name 'expl';
{$else}
function PlatformSin(Angle: Double): Double; cdecl; external {$ifndef WINDOWS} 'm' {$endif} name 'sin';
function PlatformCos(Angle: Double): Double; cdecl; external {$ifndef WINDOWS} 'm' {$endif} name 'cos';
function PlatformArcTan(Value: Double): Double; cdecl; external {$ifndef WINDOWS} 'm' {$endif} name 'atan';
function PlatformLn(Value: Double): Double; cdecl; external {$ifndef WINDOWS} 'm' {$endif} name 'log';
function PlatformExp(Value: Double): Double; cdecl; external {$ifndef WINDOWS} 'm' {$endif} name 'exp';
{$endif}
{$ifdef FPC_HAS_TYPE_EXTENDED}
function PlatformFmaExtended(Left, Right, Addend: CExtended): CExtended; cdecl;
  external {$ifndef WINDOWS} 'm' {$endif} name 'fmal';
{$else}
function PlatformFmaExtended(Left, Right, Addend: Double): Double; cdecl;
  external {$ifndef WINDOWS} 'm' {$endif} name 'fma';
{$endif}
function PlatformFmaDouble(Left, Right, Addend: Double): Double; cdecl; external {$ifndef WINDOWS} 'm' {$endif} name 'fma';
function PlatformFmaSingle(Left, Right, Addend: Single): Single; cdecl; external {$ifndef WINDOWS} 'm' {$endif} name 'fmaf';
