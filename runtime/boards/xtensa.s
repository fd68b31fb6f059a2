# Start-up on Xtensa with register windows. A board adds wager_exit.
# A literal must not share a section with its load.

    .equ WINDOWS_ON_AND_USER_MODE, 0x40020
    .equ IN_EXCEPTION, 0x10
    .equ INTERRUPT_CAUSE, 4
    .equ ALLOCA_CAUSE, 5

    .section .literal._start, "ax"
    .balign 4
.Lstack: .long wager_stack_top - 64
.Lvectors: .long vectors
.Lstate: .long WINDOWS_ON_AND_USER_MODE
.Lbss_start: .long wager_bss_start
.Lbss_end: .long wager_bss_end
.Lexit: .long wager_exit
.Lapp_main: .long app_main
.Lreport_fault: .long wager_fault

    .section .text._start, "ax"
    .balign 4
    .globl _start
_start:
    # Forget the frames of whatever ran before.
    rsr a2, windowbase
    ssl a2
    movi a2, 1
    sll a2, a2
    wsr a2, windowstart
    l32r a2, .Lvectors
    wsr a2, vecbase
    movi a2, 1
    wsr a2, cpenable
    movi a2, 0
    wsr a2, intenable
    l32r a2, .Lstate
    wsr a2, ps
    rsync
    # A spill of this frame looks below it for its caller's stack pointer.
    l32r a1, .Lstack
    addi a2, a1, 64
    addi a3, a1, -12
    s32i a2, a3, 0
    l32r a2, .Lbss_start
    l32r a3, .Lbss_end
    movi a0, 0
1:  bgeu a2, a3, 2f
    s32i a0, a2, 0
    addi a2, a2, 4
    j 1b
2:  l32r a8, .Lapp_main
    callx8 a8
    rsil a2, 15
    l32r a8, .Lexit
    callx8 a8

# Any exception but an interrupt is an access violation, which is raised with interrupts as they were.
    .balign 4
fault:
    rsr a0, exccause
    addi a0, a0, -INTERRUPT_CAUSE
    bnez a0, 1f
    rsr a0, excsave2
    jx a0
1:  rsr a0, excsave1
    rsr a2, ps
    addi a2, a2, -IN_EXCEPTION
    wsr a2, ps
    rsync
    l32r a8, .Lreport_fault
    callx8 a8

# The vectors that spill and reload register windows, at the architecture's offsets.
    .section .vectors, "ax"
vectors:
    .org 0x0
    s32e a0, a5, -16
    s32e a1, a5, -12
    s32e a2, a5, -8
    s32e a3, a5, -4
    rfwo

    .org 0x40
underflow4:
    l32e a0, a5, -16
    l32e a1, a5, -12
    l32e a2, a5, -8
    l32e a3, a5, -4
    rfwu

    .org 0x80
    s32e a0, a9, -16
    l32e a0, a1, -12
    s32e a1, a9, -12
    s32e a2, a9, -8
    s32e a3, a9, -4
    s32e a4, a0, -32
    s32e a5, a0, -28
    s32e a6, a0, -24
    s32e a7, a0, -20
    rfwo

    .org 0xc0
underflow8:
    l32e a0, a9, -16
    l32e a1, a9, -12
    l32e a2, a9, -8
    l32e a3, a9, -4
    l32e a7, a1, -12
    l32e a4, a7, -32
    l32e a5, a7, -28
    l32e a6, a7, -24
    l32e a7, a7, -20
    rfwu

    .org 0x100
    s32e a0, a13, -16
    l32e a0, a1, -12
    s32e a1, a13, -12
    s32e a2, a13, -8
    s32e a3, a13, -4
    s32e a4, a0, -48
    s32e a5, a0, -44
    s32e a6, a0, -40
    s32e a7, a0, -36
    s32e a8, a0, -32
    s32e a9, a0, -28
    s32e a10, a0, -24
    s32e a11, a0, -20
    rfwo

    .org 0x140
underflow12:
    l32e a0, a13, -16
    l32e a1, a13, -12
    l32e a2, a13, -8
    l32e a3, a13, -4
    l32e a11, a1, -12
    l32e a4, a11, -48
    l32e a5, a11, -44
    l32e a6, a11, -40
    l32e a7, a11, -36
    l32e a8, a11, -32
    l32e a9, a11, -28
    l32e a10, a11, -24
    l32e a11, a11, -20
    rfwu

# MOVSP found its caller's registers spilled: reload them as an underflow would.
    .org 0x180
reload_caller:
    rsr a0, windowbase
    rotw -1
    rsr a2, ps
    extui a3, a2, 8, 4
    xor a3, a3, a4
    slli a3, a3, 8
    xor a2, a2, a3
    rsr a4, excsave1
    wsr a2, ps
    rsync
    extui a2, a4, 31, 1
    beqz a2, underflow4
    rotw -1
    extui a2, a8, 30, 1
    beqz a2, underflow8
    rotw -1
    j underflow12

    .section .vectors.literal, "ax"
.Lfault: .long fault

    .section .vectors.user, "ax"
    wsr a0, excsave1
    rsr a0, exccause
    addi a0, a0, -ALLOCA_CAUSE
    bnez a0, 1f
    j reload_caller
1:  l32r a0, .Lfault
    jx a0
