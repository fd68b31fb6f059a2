{ %CPU=x86_64 }
program unknown_instruction;
{$asmmode intel}
begin
  asm
    nop
    frobnicate eax { error: invalid instruction mnemonic }
  end;
end.
