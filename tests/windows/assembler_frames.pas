{ %TARGET=win64 }
{ Assembler reaches globals wherever the image lies, and Windows can walk through its frames. }
{$mode objfpc}{$asmmode intel}

function CaptureBackTrace(Skipped, Room: LongWord; var Frames; Hash: Pointer): Word; stdcall;
  external 'kernel32' name 'RtlCaptureStackBackTrace';

var
  Total: Int64 = 40;
  Depth: LongInt;

procedure Measure;
var
  Frames: array[0..31] of Pointer;
begin
  Depth := CaptureBackTrace(0, Length(Frames), Frames, nil);
end;

function Globals: Int64; assembler; nostackframe;
asm
  mov rdx, offset Total
  inc qword ptr [rdx]
  inc Total
  mov rax, [rip + Total]
end;

function Framed(A, B, C, D, E: Int64): Int64; assembler;
var
  Room: array[0..99999] of Byte;
  Kept: Int64;
asm
  mov Kept, A
  push rax
  push rax
  sub rsp, 32
  call Measure
  add rsp, 48
  mov rax, Kept
  add rax, E
end;

{$asmmode att}
procedure Described; assembler; nostackframe;
asm
  pushq %rbx
.seh_pushreg %rbx
  subq $48, %rsp
.seh_stackalloc 48
.seh_endprologue
  call Measure
  nop
  addq $48, %rsp
  popq %rbx
end;

procedure Block(Value: Int64);
begin
  asm
    movq Value, %rsi
    movq %rsi, Total
    call Measure
  end;
end;

var
  Direct: LongInt;
  Probe: procedure;
begin
  WriteLn(Globals);
  Probe := @Described;
  Probe;
  Direct := Depth;
  WriteLn(Direct > 3);
  WriteLn(Framed(1, 2, 3, 4, 50), ' ', Depth = Direct);
  Block(9);
  WriteLn(Total, ' ', Depth = Direct);
end.
