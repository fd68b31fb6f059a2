{ %CPU=x86_64 }
program unknown_instruction;
{$asmmode intel}

procedure NeverCalled; assembler;
asm
  nop
  frobnicate eax { error: invalid instruction mnemonic }
end;

begin
end.
