# Start-up on RISC-V. A board adds board_start, board_exit, read, write and clock.

    .section .text._start, "ax"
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
2:  call board_start
    call app_main
    tail board_exit

# Any trap is an access violation. An ESP32-C3 wants the handler on such a boundary.
    .section .text.trap, "ax"
    .balign 256
trap:
    tail wager_fault
