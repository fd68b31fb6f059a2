{ %CPU=x86_64 }
{ A record of reals that is aligned to 16 bytes is C's __m128. On Linux, vectorcall changes nothing. }
{$mode objfpc}{$asmmode intel}

type
  {$push}{$codealign recordmin=16}{$packrecords c}
  TVector = record
    Lanes: array[0..3] of Single;
  end;
  {$pop}

function Sum(A, B: TVector): TVector; vectorcall; assembler; nostackframe;
asm
  addps xmm0, xmm1
end;

function Doubled(const A: TVector): TVector;
begin
  Result := Sum(A, A);
end;

var
  V: TVector = (Lanes: (1, 2, 3, 4));
  Lane: Single;
begin
  V := Sum(V, Doubled(V));
  for Lane in V.Lanes do
    WriteLn(Lane:0:0);
end.
