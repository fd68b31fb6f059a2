{ %SKIPTARGET=win64 }
{ %CPU=x86_64 }
program intel_routines;
{$mode objfpc}{$H+}{$asmmode intel}

type
  TPair = record
    Left, Right: LongInt;
  end;

  TCounter = class
    Count: Int64;
    procedure Add(Step: LongInt);
    function Name: LongInt; virtual;
    function CallName: LongInt;
  end;

const
  Scale = 4;
  Table: array[0..3] of LongInt = (10, 20, 30, 40);

function Sum(A, B: LongInt): LongInt; assembler; nostackframe;
asm
  mov eax, A
  add eax, B
end;

function Seventh(A, B, C, D, E, F, G: Int64): Int64; assembler;
asm
  mov rax, G
  sub rax, F
end;

function Halve(X: Double): Double; assembler;
var
  Two: LongInt;
asm
  mov Two, 2
  cvtsi2sd xmm1, Two
  divsd xmm0, xmm1
  movq Result, xmm0
  xorps xmm0, xmm0
end;

function Square(X: Extended): Extended; assembler;
asm
  fld X
  fmul st(0), st(0)
end;

procedure Swap(var Pair: TPair); assembler;
asm
  mov eax, Pair.Left
  xchg eax, [rdi].TPair.Right
  mov TPair(rdi).Left, eax
end;

function Entry(Index: PtrInt): LongInt; assembler;
asm
  lea rax, [rip + Table]
  mov eax, [rax + rdi * Scale]
  add eax, type TPair shl 4 + 0Ah - $A
end;

function Triangle(N: LongInt): LongInt; assembler;
asm
  xor eax, eax
@again:
  add eax, edi
  dec edi
  jnz @again
  mov edi, eax
  mov esi, 'd'
  call Sum
end;

procedure Fill(var Bytes; Count: SizeInt); assembler; nostackframe;
asm
  mov rcx, Count
  mov al, 2Ah
  rep stosb
  db $90, $90
end;

procedure TCounter.Add(Step: LongInt); assembler;
asm
  movsxd rax, Step
  lock add Self.Count, rax
  inc [rdi + TCounter.Count]
end;

function TCounter.Name: LongInt;
begin
  Result := 77;
end;

function TCounter.CallName: LongInt; assembler;
asm
  mov rax, [rdi]
  call qword ptr [rax + vmtoffset TCounter.Name]
end;

var
  Pair: TPair = (Left: 1; Right: 2);
  Counter: TCounter;
  Text: string[5] = 'hello';
begin
  WriteLn(Sum(40, 2), ' ', Seventh(1, 2, 3, 4, 5, 6, 70));
  WriteLn(Halve(5):0:2, ' ', Square(1.5):0:2);
  Swap(Pair);
  WriteLn(Pair.Left, ' ', Pair.Right, ' ', Entry(2), ' ', Triangle(4));
  Fill(Text[2], 3);
  WriteLn(Text);
  Counter := TCounter.Create;
  Counter.Add(-5);
  WriteLn(Counter.Count, ' ', Counter.CallName);
  Counter.Free;
end.
