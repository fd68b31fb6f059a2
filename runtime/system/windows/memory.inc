{ Copying, filling and scanning memory with SSE2. The link names make the compiler's own calls come
  here too. The arguments are in RCX, RDX and R8, and no routine touches the stack. }

{$asmmode intel}

{ Whatever may be overwritten is loaded first, so the ranges may overlap. }
function CopyBlock(Dest, Source: Pointer; Count: SizeUInt): Pointer; cdecl; assembler; nostackframe;
  [public, alias: 'memcpy', alias: 'memmove'];
asm
  mov rax, rcx
  cmp r8, 16
  ja @Over16
  cmp r8d, 8
  jb @Under8
  mov r9, [rdx]
  mov r10, [rdx + r8 - 8]
  mov [rcx], r9
  mov [rcx + r8 - 8], r10
  ret
@Under8:
  cmp r8d, 4
  jb @Under4
  mov r9d, [rdx]
  mov r10d, [rdx + r8 - 4]
  mov [rcx], r9d
  mov [rcx + r8 - 4], r10d
  ret
@Under4:
  test r8d, r8d
  jz @Done
  movzx r9d, byte ptr [rdx]
  movzx r10d, byte ptr [rdx + r8 - 1]
  mov r11, r8
  shr r11d, 1
  movzx edx, byte ptr [rdx + r11]
  mov [rcx], r9b
  mov [rcx + r11], dl
  mov [rcx + r8 - 1], r10b
@Done:
  ret
@Over16:
  movups xmm0, [rdx]
  movups xmm1, [rdx + r8 - 16]
  cmp r8, 32
  jbe @StoreEnds
  movups xmm2, [rdx + 16]
  movups xmm3, [rdx + r8 - 32]
  cmp r8, 64
  ja @Over64
@StoreWideEnds:
  movups [rcx + 16], xmm2
  movups [rcx + r8 - 32], xmm3
@StoreEnds:
  movups [rcx], xmm0
  movups [rcx + r8 - 16], xmm1
  ret
@Over64:
  { The middle is stored at aligned addresses. R9 is the offset of the next 32 bytes. }
  mov r9, rcx
  sub r9, rdx
  cmp r9, r8
  jb @Backward
  lea r9, [rcx + 32]
  and r9, -16
  sub r9, rcx
  lea r10, [r8 - 32]
  align 32
@Up:
  movups xmm4, [rdx + r9]
  movups xmm5, [rdx + r9 + 16]
  movaps [rcx + r9], xmm4
  movaps [rcx + r9 + 16], xmm5
  add r9, 32
  cmp r9, r10
  jb @Up
  jmp @StoreWideEnds
@Backward:
  lea r9, [rcx + r8 - 49]
  and r9, -16
  sub r9, rcx
  align 32
@Down:
  movups xmm4, [rdx + r9]
  movups xmm5, [rdx + r9 + 16]
  movaps [rcx + r9], xmm4
  movaps [rcx + r9 + 16], xmm5
  sub r9, 32
  jg @Down
  jmp @StoreWideEnds
end;

function FillBlock(Dest: Pointer; Value: LongInt; Count: SizeUInt): Pointer; cdecl; assembler; nostackframe;
  [public, alias: 'memset'];
asm
  mov rax, rcx
  movzx edx, dl
  imul edx, edx, $01010101
  movd xmm0, edx
  pshufd xmm0, xmm0, 0
  cmp r8, 16
  ja @Over16
  cmp r8d, 8
  jb @Under8
  movq qword ptr [rcx], xmm0
  movq qword ptr [rcx + r8 - 8], xmm0
  ret
@Under8:
  cmp r8d, 4
  jb @Under4
  mov [rcx], edx
  mov [rcx + r8 - 4], edx
  ret
@Under4:
  test r8d, r8d
  jz @Done
  mov [rcx], dl
  mov [rcx + r8 - 1], dl
  shr r8d, 1
  mov [rcx + r8], dl
@Done:
  ret
@Over16:
  movups [rcx], xmm0
  cmp r8, 32
  jbe @StoreEnd
  movups [rcx + 16], xmm0
  cmp r8, 64
  jbe @StoreWideEnd
  lea r9, [rcx + 32]
  and r9, -16
  lea r10, [rcx + r8 - 32]
  align 16
@Up:
  movaps [r9], xmm0
  movaps [r9 + 16], xmm0
  add r9, 32
  cmp r9, r10
  jb @Up
@StoreWideEnd:
  movups [rcx + r8 - 32], xmm0
@StoreEnd:
  movups [rcx + r8 - 16], xmm0
end;

{ Callers may give a count that goes past the first difference, and past the end of memory. So
  sixteen bytes are read at once only if they lie in one page. }
function PlatformCompare(Left, Right: Pointer; Count: SizeInt): LongInt; cdecl; assembler; nostackframe;
  [public, alias: 'memcmp'];
asm
  test r8, r8
  jz @Same
@Next:
  lea eax, [rcx + 15]
  lea r9d, [rdx + 15]
  xor eax, ecx
  xor r9d, edx
  or eax, r9d
  test eax, 4096
  jnz @OneByte
  movups xmm0, [rcx]
  movups xmm1, [rdx]
  pcmpeqb xmm0, xmm1
  pmovmskb eax, xmm0
  xor eax, $FFFF
  jnz @Differ
  add rcx, 16
  add rdx, 16
  sub r8, 16
  ja @Next
@Same:
  xor eax, eax
  ret
@Differ:
  bsf r9d, eax
  cmp r9, r8
  jae @Same
  movzx eax, byte ptr [rcx + r9]
  movzx edx, byte ptr [rdx + r9]
  sub eax, edx
  ret
@OneByte:
  movzx eax, byte ptr [rcx]
  movzx r9d, byte ptr [rdx]
  sub eax, r9d
  jnz @Done
  inc rcx
  inc rdx
  dec r8
  jnz @Next
@Done:
end;

{ It reads aligned groups of sixteen, which lie in one page. }
function FindInBlock(Start: Pointer; Value: LongInt; Count: SizeUInt): Pointer; cdecl; assembler; nostackframe;
  [public, alias: 'memchr'];
asm
  test r8, r8
  jz @Missing
  movzx edx, dl
  imul edx, edx, $01010101
  movd xmm0, edx
  pshufd xmm0, xmm0, 0
  mov r9, rcx
  and rcx, -16
  movaps xmm1, [rcx]
  pcmpeqb xmm1, xmm0
  pmovmskb edx, xmm1
  mov ecx, r9d
  and ecx, 15
  shr edx, cl
  xor eax, eax
  test edx, edx
  jnz @Found
  sub rax, rcx
@Next:
  add rax, 16
  cmp rax, r8
  jae @Missing
  movaps xmm1, [r9 + rax]
  pcmpeqb xmm1, xmm0
  pmovmskb edx, xmm1
  test edx, edx
  jz @Next
@Found:
  bsf edx, edx
  add rax, rdx
  cmp rax, r8
  jae @Missing
  add rax, r9
  ret
@Missing:
  xor eax, eax
end;

{$asmmode att}

{ A negative Count sets no bound. }
function PlatformFindByte(Start: Pointer; Count: SizeInt; Value: Byte): Pointer; inline;
begin
  Result := FindInBlock(Start, Value, Count);
end;

function PlatformTextLength(Start: PChar): SizeInt; cdecl; [public, alias: 'strlen'];
begin
  Result := PChar(PlatformFindByte(Start, -1, 0)) - Start;
end;
