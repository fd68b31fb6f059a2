{ %SKIPTARGET=win64 }
{ %CPU=x86_64 }
program asm_bit_test_on_unsized_memory;
// In Delphi mode a memory operand of no size beside a constant is a double word.
{$mode delphi}{$asmmode intel}

function ThirdBit(Flags: PLongInt): Boolean; assembler; nostackframe;
asm
  bt [rdi+4], 2
  setc al
end;

procedure SetFirstBit(Flags: PLongInt); assembler; nostackframe;
asm
  bts [rdi], 0
end;

var
  Flags: array[0..3] of LongInt = (0, 4, 0, 0);
begin
  WriteLn(ThirdBit(@Flags[0]), ' ', ThirdBit(@Flags[1]));
  SetFirstBit(@Flags[2]);
  WriteLn(Flags[2]);
end.
