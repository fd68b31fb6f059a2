{ %TARGET=win64 }
{ Assembler routines show where each kind of argument and result travels. }
{$mode objfpc}{$asmmode intel}
type
  TPair = record A, B: LongInt end;
  TLarge = record A, B, C: Int64 end;
  TLone = record Value: Double end;
  TBytes = array[0..3] of Byte;
  TShape = class
    function Corner(Number: Int64): TLarge;
  end;

function PairInRegister(Pair: TPair): LongInt; assembler; nostackframe;
asm
  shr rcx, 32
  mov eax, ecx
end;

function AddressOfConstant(const Pair: TPair): Pointer; cdecl; assembler; nostackframe;
asm
  mov rax, rcx
end;

function AddressOfLarge(Large: TLarge): Pointer; assembler; nostackframe;
asm
  mov rax, rcx
end;

function AddressOfArray(Bytes: TBytes): Pointer; assembler; nostackframe;
asm
  mov rax, rcx
end;

function LoneFloat(Lone: TLone): TLone; assembler; nostackframe;
asm
  addsd xmm0, xmm0
  movq rax, xmm0
end;

function Mixed(A: Int64; B: Double; C: Int64; D, E: Double): Double; stdcall; assembler; nostackframe;
asm
  add rcx, r8
  cvtsi2sd xmm0, rcx
  addsd xmm0, xmm1
  addsd xmm0, xmm3
  addsd xmm0, [rsp + 40]
end;

function Doubled(Amount: Currency): Currency; assembler; nostackframe;
asm
  lea rax, [rcx + rcx]
end;

function TShape.Corner(Number: Int64): TLarge; assembler; nostackframe;
asm
  mov [rdx], rcx
  mov [rdx + 8], r8
end;

function OtherSystems(A, B: Int64): Int64; sysv_abi_cdecl; assembler; nostackframe;
asm
  mov rax, rdi
  sub rax, rsi
end;

procedure Spoil(Large: TLarge); winapi;
begin
  Large.A := 0;
end;

var
  Pair: TPair = (A: 1; B: 2);
  Large: TLarge = (A: 1; B: 2; C: 3);
  Lone: TLone = (Value: 1.25);
  Bytes: TBytes;
  Shape: TShape;
  Spoiler: procedure(Large: TLarge); stdcall;
  Lender: procedure(var Large: TLarge); stdcall;
  Count: Comp;
begin
  WriteLn(PairInRegister(Pair), ' ', AddressOfConstant(Pair) = @Pair);
  WriteLn(AddressOfLarge(Large) = @Large, ' ', AddressOfArray(Bytes) = @Bytes);
  WriteLn(LoneFloat(Lone).Value:0:1, ' ', Mixed(1, 20, 300, 4000, 50000):0:0, ' ', Doubled(1.5):0:1);
  Shape := TShape.Create;
  with Shape.Corner(7) do
    WriteLn(A = PtrInt(Shape), ' ', B);
  Shape.Free;
  WriteLn(OtherSystems(5, 3));
  { fpc's callers hand over their own variable. }
  Spoiler := @Spoil;
  Pointer(Lender) := Pointer(Spoiler);
  Lender(Large);
  WriteLn(Large.A);
  Count := 7;
  WriteLn(Count div 2, ' ', SizeOf(Extended));
end.
