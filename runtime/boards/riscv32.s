# Start-up and interrupts on RISC-V. A board adds wager_exit.

    .equ INTERRUPTS_ON, 8
    .equ VECTORED, 1

# An ESP32-C3 wants its table of traps on such a boundary, so this leads the code. Every exception
# is an access violation, which is raised with interrupts as they were. A stack that has left the RAM
# gets just enough room to say so.
    .section .text.first, "ax"
    .balign 256
trap:
    la t0, wager_stack_bottom
    bgeu sp, t0, 1f
    addi sp, t0, 512
1:  la t0, wager_fault
    csrw mepc, t0
    mret

    .globl _start
_start:
    la sp, wager_stack_top
    la t0, trap
    csrw mtvec, t0
    la t0, wager_bss_start
    la t1, wager_bss_end
1:  bgeu t0, t1, 2f
    sw zero, 0(t0)
    addi t0, t0, 4
    j 1b
2:  csrsi mstatus, INTERRUPTS_ON
    call app_main
    csrci mstatus, INTERRUPTS_ON
    tail wager_exit

    .section .text.mask, "ax"
    .globl wager_mask_interrupts, wager_restore_interrupts
wager_mask_interrupts:
    csrrci a0, mstatus, INTERRUPTS_ON
    ret
wager_restore_interrupts:
    andi a0, a0, INTERRUPTS_ON
    csrs mstatus, a0
    ret

# Applies an instruction to each register that a call may change.
    .macro each_scratch_register instruction
    .set offset, 0
    .irp register, ra, t0, t1, t2, t3, t4, t5, t6, a0, a1, a2, a3, a4, a5, a6, a7
    \instruction \register, offset(sp)
    .set offset, offset + 4
    .endr
    .endm

# Interrupt 1 calls the routine that wager_route_interrupts was given. A fault that the routine
# handles overwrites mepc and mstatus.
    .section .text.interrupts, "ax"
    .balign 256
    .option push
    .option norvc
    .option norelax
traps:
    j 1f
    j interrupt
    .option pop
1:  tail trap
interrupt:
    addi sp, sp, -80
    each_scratch_register sw
    csrr t0, mepc
    sw t0, 64(sp)
    csrr t0, mstatus
    sw t0, 68(sp)
    csrr t0, mscratch
    jalr t0
    lw t0, 68(sp)
    csrw mstatus, t0
    lw t0, 64(sp)
    csrw mepc, t0
    each_scratch_register lw
    addi sp, sp, 80
    mret

    .globl wager_route_interrupts
wager_route_interrupts:
    csrw mscratch, a0
    la a0, traps + VECTORED
    csrw mtvec, a0
    ret

    .globl wager_call_on_stack
wager_call_on_stack:
    sw ra, -4(a1)
    sw sp, -8(a1)
    addi sp, a1, -16
    jalr a0
    lw ra, 12(sp)
    lw sp, 8(sp)
    ret
