{ %CPU=x86_64 }
{$mode objfpc}
type
  TSmall = record A, B: LongInt end;
  TLarge = record A, B, C: Int64 end;
function Mixed(A: LongInt; B: Double; Small: TSmall; Large: TLarge; E: Int64): TLarge; ms_abi_cdecl;
begin
  Result.A := A + Trunc(B);
  Result.B := Small.B + Large.C;
  Result.C := E;
end;
function Sum(A, B, C, D, E: Int64): Int64; ms_abi_default; assembler; nostackframe;
asm
  leaq (%rcx,%rdx), %rax
  addq %r8, %rax
  addq %r9, %rax
  addq 40(%rsp), %rax
end;
const
  Small: TSmall = (A: 1; B: 20);
  Large: TLarge = (A: 1; B: 2; C: 300);
begin
  with Mixed(1, 2.5, Small, Large, 5) do
    WriteLn(A, ' ', B, ' ', C);
  WriteLn(Sum(1, 20, 300, 4000, 50000));
end.
