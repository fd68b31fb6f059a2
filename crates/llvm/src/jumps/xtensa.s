# With register windows, a routine reaches its caller's registers only in memory. Both routines
# therefore first force every older frame out to the stack. A spilled frame has a0 to a3 just below
# its callee's stack pointer, and a4 to a7 at 32 bytes below its caller's. Callers use call8.
#
# The buffer holds the caller's a0 to a7, the 16 bytes below its stack pointer, which an alloca may
# move, and the address to return to.

.macro copy_four from, from_offset, to, to_offset
    l32i a8, \from, \from_offset
    l32i a9, \from, \from_offset + 4
    l32i a10, \from, \from_offset + 8
    l32i a11, \from, \from_offset + 12
    s32i a8, \to, \to_offset
    s32i a9, \to, \to_offset + 4
    s32i a10, \to, \to_offset + 8
    s32i a11, \to, \to_offset + 12
.endm

# Calls itself a2 times, twelve registers further each time. Four times go round all 64 registers.
.p2align 2
.Lwager_spill:
    entry a1, 48
    movi a15, 0
    beqz a2, .Lwager_spilled
    addi a14, a2, -1
    call12 .Lwager_spill
.Lwager_spilled:
    retw

.p2align 2
wager_set_jump:
    entry a1, 32
    movi a10, 4
    call8 .Lwager_spill
    addi a4, a1, -16
    copy_four a4, 0, a2, 0
    l32i a4, a2, 4
    addi a4, a4, -16
    copy_four a4, 0, a2, 32
    l32i a4, a2, 36
    addi a4, a4, -32
    copy_four a4, 0, a2, 16
    s32i a0, a2, 48
    movi a2, 0
    retw

# The saved frame takes the place of this routine's caller, and the return reloads it.
.p2align 2
wager_long_jump:
    entry a1, 32
    movi a10, 4
    call8 .Lwager_spill
    addi a4, a1, -16
    copy_four a2, 0, a4, 0
    l32i a4, a2, 4
    addi a4, a4, -16
    copy_four a2, 32, a4, 0
    l32i a4, a2, 36
    addi a4, a4, -32
    copy_four a2, 16, a4, 0
    l32i a0, a2, 48
    mov a2, a3
    retw
