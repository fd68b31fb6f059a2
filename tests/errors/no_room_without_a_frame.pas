{ %CPU=x86_64 }
{ Each routine that needs the frame which it has declined is reported, not only the first. }
program no_room_without_a_frame;

procedure First; assembler; nostackframe;
var Own: LongInt; { error }
asm
  movl Own, %eax
end;

procedure Second; assembler; nostackframe;
var Own: LongInt; { error }
asm
  movl Own, %eax
end;

begin
  First;
  Second;
end.
