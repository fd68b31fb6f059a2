# qemu's `virt` machine. The three standard handles are the emulator's, by semihosting.

    .equ SYS_OPEN, 1
    .equ SYS_WRITE, 5
    .equ SYS_READ, 6
    .equ SYS_TIME, 0x11
    .equ FINISHER, 0x100000
    .equ FINISH_WITH_STATUS, 0x3333

    .section .reset, "ax"
    tail _start

# Makes the request a3 with the arguments a0 to a2.
    .section .text.request, "ax"
request:
    addi sp, sp, -16
    sw a0, 0(sp)
    sw a1, 4(sp)
    sw a2, 8(sp)
    mv a0, a3
    mv a1, sp
    .balign 16
    .option push
    .option norvc
    slli zero, zero, 0x1F
    ebreak
    srai zero, zero, 7
    .option pop
    addi sp, sp, 16
    ret

# Opens the console to read, write and append, which gives handles 1, 2 and 3.
    .section .text.open_console, "ax"
    .globl wager_open_console
wager_open_console:
    mv t1, ra
    li t0, 0
1:  la a0, console
    mv a1, t0
    li a2, 3
    li a3, SYS_OPEN
    jal request
    addi t0, t0, 4
    li a0, 12
    bne t0, a0, 1b
    jr t1

wager_exit:
    slli a0, a0, 16
    li t0, FINISH_WITH_STATUS
    or a0, a0, t0
    li t0, FINISHER
    sw a0, 0(t0)
1:  j 1b

# Both requests answer with the number of bytes that were not moved.
    .section .text.transfer, "ax"
    .globl wager_read, wager_write
wager_read:
    li a3, SYS_READ
    j 1f
wager_write:
    li a3, SYS_WRITE
1:  mv t1, ra
    addi a0, a0, 1
    jal request
    sub a0, a2, a0
    jr t1

    .section .text.time_of_day, "ax"
    .globl wager_time_of_day
wager_time_of_day:
    li a3, SYS_TIME
    j request

    .section .rodata.console, "a"
console:
    .asciz ":tt"
