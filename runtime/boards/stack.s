# The linker script gives this its size.
    .section .stack, "aw", @nobits
