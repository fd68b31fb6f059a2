{ The I/O ports of x86 processors, on which the Ports and X86 units build. }

function fpc_x86_inportb(Port: Word): Byte;
procedure fpc_x86_outportb(Port: Word; Data: Byte);
function fpc_x86_inportw(Port: Word): Word;
procedure fpc_x86_outportw(Port: Word; Data: Word);
function fpc_x86_inportl(Port: Word): LongInt;
procedure fpc_x86_outportl(Port: Word; Data: LongInt);

{$if FPC_FULLVERSION >= 30301}
{ For a loop that waits for another thread. }
procedure fpc_x86_pause;
{$endif}
