# The interrupt of an Xtensa core's own timer.

    .equ TIMER_INTERRUPT, 1 << 6
    .equ HANDLER_STATE, WINDOWS_ON_AND_USER_MODE + 1

    .section .text.mask, "ax"
    .balign 4
    .globl wager_mask_interrupts, wager_restore_interrupts
wager_mask_interrupts:
    entry a1, 32
    rsil a2, 1
    retw
    .balign 4
wager_restore_interrupts:
    entry a1, 32
    extui a2, a2, 0, 4
    bnez a2, 1f
    rsil a2, 0
1:  retw

    .section .literal.interrupts, "ax"
    .balign 4
.Linterrupt: .long interrupt
.Lhandler_state: .long HANDLER_STATE

    .section .text.interrupts, "ax"
    .balign 4
    .globl wager_route_interrupts
wager_route_interrupts:
    entry a1, 32
    wsr a2, excsave3
    l32r a2, .Linterrupt
    wsr a2, excsave2
    retw

    .balign 4
    .globl wager_call_on_stack
wager_call_on_stack:
    entry a1, 32
    movsp a1, a3
    callx8 a2
    retw

    .balign 4
    .globl wager_interrupt_after
wager_interrupt_after:
    entry a1, 32
    # A count that is passed before it is set would come round only after a minute.
1:  rsr a3, ccount
    add a4, a3, a2
    wsr a4, ccompare0
    esync
    rsr a4, ccount
    sub a4, a4, a3
    bgeu a4, a2, 1b
    movi a2, TIMER_INTERRUPT
    wsr a2, intenable
    retw

    .section .text.cancel_interrupt, "ax"
    .balign 4
    .globl wager_cancel_interrupt
wager_cancel_interrupt:
    entry a1, 32
    movi a2, 0
    wsr a2, intenable
    rsync
    retw

# This assembler takes no symbol for an offset.
    .macro each_register instruction, offset, register, rest:vararg
    \instruction \register, a0, \offset
    .ifnb \rest
    each_register \instruction, \offset+4, \rest
    .endif
    .endm

    .macro save_special register, base, offset
    rsr a2, \register
    s32i a2, \base, \offset
    .endm

    .macro restore_special register, base, offset
    l32i a2, \base, \offset
    wsr a2, \register
    .endm

    .macro each_general instruction
    each_register \instruction, 4, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15
    .endm

    .macro each_float instruction
    each_register \instruction, 60, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15
    .endm

    .macro each_special instruction
    each_register \instruction, 124, ps, epc1, excsave1, sar, lbeg, lend, lcount, scompare1, br
    .endm

# The stopped routine seems to make a call, with its stack pointer unchanged, because the windows of
# older frames are spilled relative to that. Its registers lie in the callee's frame, below the
# 32 bytes that spills use. Its own a0 is in excsave1.
    .section .text.interrupts, "ax"
    .balign 4
interrupt:
    addmi a0, a1, -256
    each_general s32i
    each_float ssi
    each_special save_special
    movi a2, 0
    wsr a2, lcount
    l32r a2, .Lhandler_state
    wsr a2, ps
    rsync
    call4 .Lrun_handler
    each_special restore_special
    rsync
    each_float lsi
    each_general l32i
    rsr a0, excsave1
    rfe

    .balign 4
.Lrun_handler:
    entry a1, 256
    rsr a8, excsave3
    callx8 a8
    retw
