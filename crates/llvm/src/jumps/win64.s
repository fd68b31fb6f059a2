wager_set_jump:
    mov %rbx, (%rcx)
    mov %rbp, 8(%rcx)
    mov %r12, 16(%rcx)
    mov %r13, 24(%rcx)
    mov %r14, 32(%rcx)
    mov %r15, 40(%rcx)
    mov (%rsp), %rax
    mov %rax, 48(%rcx)
    lea 8(%rsp), %rax
    mov %rax, 56(%rcx)
    mov %rsi, 64(%rcx)
    mov %rdi, 72(%rcx)
    movups %xmm6, 80(%rcx)
    movups %xmm7, 96(%rcx)
    movups %xmm8, 112(%rcx)
    movups %xmm9, 128(%rcx)
    movups %xmm10, 144(%rcx)
    movups %xmm11, 160(%rcx)
    movups %xmm12, 176(%rcx)
    movups %xmm13, 192(%rcx)
    movups %xmm14, 208(%rcx)
    movups %xmm15, 224(%rcx)
    xor %eax, %eax
    ret

wager_long_jump:
    mov %edx, %eax
    mov (%rcx), %rbx
    mov 8(%rcx), %rbp
    mov 16(%rcx), %r12
    mov 24(%rcx), %r13
    mov 32(%rcx), %r14
    mov 40(%rcx), %r15
    mov 64(%rcx), %rsi
    mov 72(%rcx), %rdi
    movups 80(%rcx), %xmm6
    movups 96(%rcx), %xmm7
    movups 112(%rcx), %xmm8
    movups 128(%rcx), %xmm9
    movups 144(%rcx), %xmm10
    movups 160(%rcx), %xmm11
    movups 176(%rcx), %xmm12
    movups 192(%rcx), %xmm13
    movups 208(%rcx), %xmm14
    movups 224(%rcx), %xmm15
    mov 48(%rcx), %rdx
    mov 56(%rcx), %rsp
    jmp *%rdx
