{ %SKIPTARGET=win64 }
{ %CPU=x86_64 }
program att_routines;
{$mode objfpc}{$goto on}

label
  TemplateEnd;

const
  Placeholder = QWord($1122334455667788);

{ A bare constant is an immediate. }
function Template: QWord; assembler; nostackframe;
asm
  movq Placeholder, %rax
TemplateEnd:
end;

const
  EndOfTemplate: Pointer = @TemplateEnd;

function Hypotenuse(X, Y: Extended): Extended; assembler;
asm
  fldt X
  fmul %st(0), %st(0)
  fldt Y
  fmul %st(0), %st(0)
  faddp %st, %st(1)
  fsqrt
end;

function Last(const Values: array of LongInt): LongInt; assembler; nostackframe;
asm
  movl (%rdi,%rsi,4), %eax
end;

function Greeting: PChar; assembler; nostackframe;
asm
  leaq .Ltext(%rip), %rax
  ret
  .balign 8
.Ltext:
  .asciz "hi\tthere"
end;

function Forward(const Values: array of LongInt): LongInt; assembler; nostackframe;
asm
  leaq Last(%rip), %rax
  jmp %rax
end;

begin
  WriteLn(HexStr(Template, 16), ' ', PtrUInt(EndOfTemplate) - PtrUInt(@Template));
  WriteLn(Hypotenuse(3, 4):0:1, ' ', Last([1, 2, 3]), ' ', Forward([7, 8]), ' ', Greeting);
end.
