{ %SKIPTARGET=win64 }
{ %CPU=x86_64 }
{ A global or typed constant of 16 bytes or more suits SSE's aligned moves. }
{$mode objfpc}{$asmmode intel}
type
  TVector = array[0..3] of Single;

var
  Flag: Byte;
  Sum: TVector;

const
  One: Byte = 1;
  Ones: TVector = (1, 1, 1, 1);

procedure Twice(var Target: TVector); assembler; nostackframe;
asm
  movaps xmm0, [rip + Ones]
  addps xmm0, xmm0
  movaps [rdi], xmm0
end;

begin
  Flag := One;
  Twice(Sum);
  WriteLn(Flag, ' ', Sum[3]:0:1);
end.
