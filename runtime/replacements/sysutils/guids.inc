{ Random GUIDs, which leave the sequence of Random alone. }

function Noise: LongWord; external name 'WAGER_NOISE';

var
  NoisePool: QWord;

{$push}{$Q-,R-}
{ SplitMix64, with noise stirred in. A board's noise alone may be only its clock. }
function RandomBits: QWord;
begin
  Inc(NoisePool, QWord($9E3779B97F4A7C15) + (QWord(Noise) shl 32 or Noise));
  Result := (NoisePool xor NoisePool shr 30) * QWord($BF58476D1CE4E5B9);
  Result := (Result xor Result shr 27) * QWord($94D049BB133111EB);
  Result := Result xor Result shr 31;
end;
{$pop}

function SysCreateGUID(out GUID: TGUID): Integer;
const
  RandomVersion = $4000;
  StandardVariant = $80;
var
  Halves: array[0..1] of QWord;
begin
  Halves[0] := RandomBits;
  Halves[1] := RandomBits;
  Move(Halves, GUID, SizeOf(GUID));
  GUID.D3 := GUID.D3 and $0FFF or RandomVersion;
  GUID.D4[0] := GUID.D4[0] and $3F or StandardVariant;
  Result := 0;
end;
