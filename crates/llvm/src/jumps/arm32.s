.fpu vfpv3-d16
.p2align 2
wager_set_jump:
    mov r12, sp
    stmia r0!, {r4-r12, lr}
    vstmia r0, {d8-d15}
    mov r0, #0
    bx lr

wager_long_jump:
    ldmia r0!, {r4-r12, lr}
    vldmia r0, {d8-d15}
    mov sp, r12
    mov r0, r1
    bx lr
