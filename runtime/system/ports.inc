{ The I/O ports of x86 processors. }

function fpc_x86_inportb(Port: Word): Byte;
begin
  asm
    movw Port, %dx
    inb %dx, %al
    movb %al, Result
  end;
end;

procedure fpc_x86_outportb(Port: Word; Data: Byte);
begin
  asm
    movw Port, %dx
    movb Data, %al
    outb %al, %dx
  end;
end;

function fpc_x86_inportw(Port: Word): Word;
begin
  asm
    movw Port, %dx
    inw %dx, %ax
    movw %ax, Result
  end;
end;

procedure fpc_x86_outportw(Port: Word; Data: Word);
begin
  asm
    movw Port, %dx
    movw Data, %ax
    outw %ax, %dx
  end;
end;

function fpc_x86_inportl(Port: Word): LongInt;
begin
  asm
    movw Port, %dx
    inl %dx, %eax
    movl %eax, Result
  end;
end;

procedure fpc_x86_outportl(Port: Word; Data: LongInt);
begin
  asm
    movw Port, %dx
    movl Data, %eax
    outl %eax, %dx
  end;
end;

{$if FPC_FULLVERSION >= 30301}
procedure fpc_x86_pause;
begin
  asm
    pause
  end;
end;
{$endif}
