/* How every board lays a program out. The board's own script names the regions
   CODE, CONSTANTS and RAM, wager_code_page and wager_stack_size. The driver
   gives wager_heap_size, which is zero for all that is left. */

ENTRY(_start)

SECTIONS {
  .rodata : ALIGN(16) {
    KEEP(*(.description))
    *(.rodata .rodata.* .srodata .srodata.*)
  } > CONSTANTS

  /* An ESP32-C3 maps code and constants through one table of flash pages, so the
     code starts on a page that the constants do not use. An Xtensa literal must
     come before the code that loads it, and within 256 KB. */
  .text ORIGIN(CODE) + ALIGN(SIZEOF(.rodata) + 0x100, wager_code_page) : {
    *(.literal .text .literal.* .text.*)
  } > CODE

  .data : ALIGN(16) {
    *(.data .data.* .sdata .sdata.*)
  } > RAM

  .bss (NOLOAD) : ALIGN(16) {
    wager_bss_start = .;
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(16);
    wager_bss_end = .;
  } > RAM

  /DISCARD/ : { *(.eh_frame .note.GNU-stack) }
}

wager_stack_top = ORIGIN(RAM) + LENGTH(RAM);
wager_heap_start = wager_bss_end;
wager_heap_end = wager_heap_size ? wager_heap_start + wager_heap_size : wager_stack_top - wager_stack_size;
ASSERT(wager_heap_start <= wager_heap_end && wager_heap_end <= wager_stack_top - wager_stack_size,
  "the variables, the heap and the stack do not fit in the board's RAM")
