{ %CPU=x86_64 }
program faulty_operands;
{$mode objfpc}{$asmmode intel}

procedure Outer;
var
  Count: LongInt;

  procedure Inner;
  begin
    asm
      inc Count { error: enclosing routine }
    end;
  end;

begin
  asm
    mov eax, Missing { error: unknown identifier }
    jmp @nowhere { error: does not define the label }
    mov eax, [rax + rbx * 3] { error: scale }
    mov eax, 1 / 0 { error: division by zero }
    mov rax, offset Count { error: not known until the program runs }
  end;
end;

begin
  Outer;
end.
