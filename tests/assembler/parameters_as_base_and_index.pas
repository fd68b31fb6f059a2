{ %CPU=x86_64 }
{$mode delphi}{$asmmode intel}
function Last(Start, Count: PtrInt): PtrInt; assembler; nostackframe;
asm
  lea rax, [Start + Count - 1]
end;

{$asmmode att}
function One: Integer; assembler; nostackframe;
asm
  movl $1, %eax
  jmpq .LDone
  movl $2, %eax
.LDone:
end;

begin
  WriteLn(One, ' ', Last(100, 10));
end.
