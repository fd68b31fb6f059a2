# qemu's `sim` machine. The three standard handles are the emulator's, by simcall.

    .equ SYS_EXIT, 1
    .equ SYS_READ, 3
    .equ SYS_WRITE, 4

    .macro simcall
    .byte 0, 0x51, 0
    .endm

    .section .reset, "ax"
    j .Lreset
    .section .reset.literal, "ax"
    .balign 4
.Lstart: .long _start
    .section .reset.code, "ax"
.Lreset:
    l32r a0, .Lstart
    jx a0

    .section .text.board, "ax"
    .balign 4
    .globl wager_open_console
wager_open_console:
    entry a1, 32
    retw

    .balign 4
wager_exit:
    entry a1, 32
    mov a3, a2
    movi a2, SYS_EXIT
    simcall

    .macro transfer name, request
    .balign 4
    .globl \name
\name:
    entry a1, 32
    mov a5, a4
    mov a4, a3
    mov a3, a2
    movi a2, \request
    simcall
    retw
    .endm

    transfer wager_read, SYS_READ
    transfer wager_write, SYS_WRITE

    .balign 4
    .globl wager_cycles
wager_cycles:
    entry a1, 32
    rsr a2, ccount
    retw
