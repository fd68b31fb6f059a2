# An ESP32. The console is UART0, as the bootloader has set it up.

    .equ UART_ROOM, 126

    .section .literal.board, "ax"
    .balign 4
.Luart_status: .long 0x3FF4001C
.Luart_received: .long 0x3FF40000
# Writes to the queue can be lost unless they go through this address.
.Luart_queue: .long 0x60000000
.Lwatchdog: .long 0x3FF4808C
.Lwatchdog_lock: .long 0x3FF480A4
.Lwatchdog_key: .long 0x50D83AA1
.Lrandom: .long 0x3FF75144

# The bootloader leaves this watchdog running.
    .section .text.board, "ax"
    .balign 4
board_start:
    entry a1, 32
    l32r a2, .Lwatchdog_lock
    l32r a4, .Lwatchdog
    l32r a3, .Lwatchdog_key
    s32i a3, a2, 0
    movi a3, 0
    memw
    s32i a3, a4, 0
    memw
    s32i a3, a2, 0
    retw

    .balign 4
board_exit:
    j board_exit

# write(handle, buffer, count) sends a carriage return before each line feed.
    .balign 4
    .globl write
write:
    entry a1, 32
    mov a2, a4
    l32r a5, .Luart_status
    l32r a6, .Luart_queue
1:  beqz a4, 3f
    memw
    l32i a7, a5, 0
    extui a7, a7, 16, 8
    movi a8, UART_ROOM
    bgeu a7, a8, 1b
    l8ui a7, a3, 0
    bnei a7, 10, 2f
    movi a8, 13
    s32i a8, a6, 0
    memw
2:  s32i a7, a6, 0
    addi a3, a3, 1
    addi a4, a4, -1
    j 1b
3:  retw

# read(handle, buffer, count) waits for one byte.
    .balign 4
    .globl read
read:
    entry a1, 32
    l32r a5, .Luart_status
1:  memw
    l32i a7, a5, 0
    extui a7, a7, 0, 8
    beqz a7, 1b
    l32r a5, .Luart_received
    l32i a7, a5, 0
    s8i a7, a3, 0
    movi a2, 1
    retw

# Only Randomize calls this, so it reads the chip's source of noise.
    .balign 4
    .globl clock
clock:
    entry a1, 32
    l32r a2, .Lrandom
    l32i a2, a2, 0
    retw
