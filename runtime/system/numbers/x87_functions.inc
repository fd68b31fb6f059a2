{ The transcendental functions from the x87's instructions, which are several times as fast as the
  C library's at this precision. }

function PlatformSin(Angle: Extended): Extended; intrinsic 'x87_sin';
function PlatformCos(Angle: Extended): Extended; intrinsic 'x87_cos';
function PlatformArcTan(Value: Extended): Extended; intrinsic 'x87_arctan';
function PlatformLn(Value: Extended): Extended; intrinsic 'x87_ln';
function PowerOfTwoLessOne(Value: Extended): Extended; intrinsic 'x87_power_of_two_less_one';
function LibraryExp(Value: CExtended): CExtended; cdecl; external 'm' name 'expl';

{ Exp(X) is 2^N * Exp(X - N * Ln(2)), for the nearest whole N. }
function PlatformExp(Value: Extended): Extended; inline;
const
  { Up to here 2^N is a Double. }
  Modest = 700;
  BinaryLogarithmOfE = 1.44269504088896340735992468100189214;
  { Ln(2) in two parts. The first has so few bits that its multiples are exact. }
  LnTwoHead = 0.693145751953125;
  LnTwoTail = 1.42860682030941723212145817656807550e-6;
  DoubleBias = 1023;
  DoubleFractionBits = 52;
var
  Doublings: Int64;
  Rest: Extended;
  ScaleBits: QWord;
  Scale: Double absolute ScaleBits;
begin
  if Rarely(not (Abs(Value) < Modest)) then
    Exit(LibraryExp(Value));
  Doublings := Round(Value * BinaryLogarithmOfE);
  Rest := (Value - Doublings * Extended(LnTwoHead)) - Doublings * LnTwoTail;
  ScaleBits := QWord(Doublings + DoubleBias) shl DoubleFractionBits;
  Result := (PowerOfTwoLessOne(Rest * BinaryLogarithmOfE) + 1) * Scale;
end;
