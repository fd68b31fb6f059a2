# What a C compiler's start-up objects would define.

# Touches each page of a frame of RAX bytes in turn, because the stack grows by one guard page at
# a time. Only R10, R11 and the flags may change. MinGW's objects use the second name, and expect
# that nothing does.
    .text
    .globl __chkstk, ___chkstk_ms
__chkstk:
    lea 8(%rsp), %r10
    xor %r11d, %r11d
    sub %rax, %r10
    cmovb %r11, %r10
    mov %gs:16, %r11
    jmp 2f
1:  sub $4096, %r11
    testb %al, (%r11)
2:  cmp %r11, %r10
    jb 1b
    ret

# A routine whose only calls are in inline assembler calls this too, to get a caller's frame.
    .globl wager_return
wager_return:
    ret

    .seh_proc ___chkstk_ms
___chkstk_ms:
    push %r10
    .seh_pushreg %r10
    push %r11
    .seh_pushreg %r11
    .seh_endprologue
    call __chkstk
    pop %r11
    pop %r10
    ret
    .seh_endproc

    .data
    .globl _fltused, _tls_index
    .balign 4
_fltused:
    .long 0
_tls_index:
    .long 0

# The linker sorts sections by what follows the dollar, so these two enclose all threadvars.
    .section .tls,"dw"
    .balign 8
first_threadvar:
    .quad 0
    .section .tls$ZZZ,"dw"
end_of_threadvars:
    .byte 0

# The linker makes this the image's TLS directory.
    .section .rdata,"dr"
    .globl _tls_used
    .balign 8
_tls_used:
    .quad first_threadvar, end_of_threadvars, _tls_index, thread_callbacks
    .long 0, 0
thread_callbacks:
    .quad WAGER_THREAD_EVENT, 0
