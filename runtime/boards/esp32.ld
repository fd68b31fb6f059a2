/* An ESP32 under Espressif's second-stage bootloader, which maps the flash and
   loads .vectors and .data. The addresses are those of the chip's technical
   reference manual. The ROM keeps its variables in the RAM above this. */

MEMORY {
  CONSTANTS : ORIGIN = 0x3F400020, LENGTH = 4M - 0x20
  VECTORS : ORIGIN = 0x40080000, LENGTH = 1K
  CODE : ORIGIN = 0x400D0020, LENGTH = 3M
  RAM : ORIGIN = 0x3FFB0000, LENGTH = 176K
}

wager_code_page = 64K;

SECTIONS {
  .vectors : {
    KEEP(*(.vectors))
    . = 0x33C;
    KEEP(*(.vectors.literal))
    KEEP(*(.vectors.user))
  } > VECTORS
}
