# An ESP32-C3. The console is UART0, as the bootloader has set it up.

    .equ UART, 0x60000000
    .equ UART_STATUS, 0x1C
    .equ UART_ROOM, 126
    .equ RTC, 0x60008000
    .equ RTC_WATCHDOG, 0x90
    .equ RTC_WATCHDOG_LOCK, 0xA8
    .equ WATCHDOG_KEY, 0x50D83AA1
    .equ RANDOM, 0x600260B0

# The bootloader leaves this watchdog running.
    .section .text.board_start, "ax"
board_start:
    li t0, RTC
    li t1, WATCHDOG_KEY
    sw t1, RTC_WATCHDOG_LOCK(t0)
    sw zero, RTC_WATCHDOG(t0)
    sw zero, RTC_WATCHDOG_LOCK(t0)
    ret

board_exit:
    j board_exit

# write(handle, buffer, count) sends a carriage return before each line feed.
    .section .text.write, "ax"
    .globl write
write:
    li t0, UART
    mv a0, a2
1:  beqz a2, 3f
    lw t1, UART_STATUS(t0)
    srli t1, t1, 16
    andi t1, t1, 0x3FF
    li t2, UART_ROOM
    bgeu t1, t2, 1b
    lbu t1, 0(a1)
    li t2, 10
    bne t1, t2, 2f
    li t2, 13
    sw t2, 0(t0)
2:  sw t1, 0(t0)
    addi a1, a1, 1
    addi a2, a2, -1
    j 1b
3:  ret

# read(handle, buffer, count) waits for one byte.
    .section .text.read, "ax"
    .globl read
read:
    li t0, UART
1:  lw t1, UART_STATUS(t0)
    andi t1, t1, 0x3FF
    beqz t1, 1b
    lw t1, 0(t0)
    sb t1, 0(a1)
    li a0, 1
    ret

# Only Randomize calls this, so it reads the chip's source of noise.
    .section .text.clock, "ax"
    .globl clock
clock:
    li a0, RANDOM
    lw a0, 0(a0)
    ret
