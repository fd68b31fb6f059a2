/* How every board lays a program out. The board's own script names the regions
   CODE, CONSTANTS and RAM, and wager_code_page. The driver gives
   wager_stack_size, and wager_heap_size, which is zero for all that is left. */

ENTRY(_start)

SECTIONS {
  .flash.appdesc : { KEEP(*(.flash.appdesc)) } > CONSTANTS

  .rodata : ALIGN(16) {
    *(.rodata .rodata.* .srodata .srodata.*)
  } > CONSTANTS

  /* An ESP32-C3 maps code and constants through one table of flash pages, so the
     code starts on a page that the constants do not use. An Xtensa literal must
     come before the code that loads it, and within 256 KB. */
  .text ORIGIN(CODE) + ALIGN(SIZEOF(.rodata) + 0x200, wager_code_page) : {
    *(.text.first)
    *(.literal .text .literal.* .text.*)
  } > CODE

  /* Foreign code that overruns the stack leaves the RAM, and spares the variables. */
  .stack (NOLOAD) : ALIGN(16) {
    wager_stack_bottom = .;
    KEEP(*(.stack))
    . += wager_stack_size;
    wager_stack_top = .;
  } > RAM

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

wager_ram_end = ORIGIN(RAM) + LENGTH(RAM);
wager_heap_start = wager_bss_end;
wager_heap_end = wager_heap_size ? wager_heap_start + wager_heap_size : wager_ram_end;
ASSERT(wager_heap_start <= wager_heap_end && wager_heap_end <= wager_ram_end,
  "the variables, the heap and the stack do not fit in the board's RAM")
