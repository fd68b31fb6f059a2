/* qemu's `sim` machine with a de233_fpu core, which starts at its reset vector. */

MEMORY {
  VECTORS : ORIGIN = 0x00080000, LENGTH = 1K
  CONSTANTS : ORIGIN = 0x00100000, LENGTH = 4M
  CODE : ORIGIN = 0x00500000, LENGTH = 11M
  RAM : ORIGIN = 0x01000000, LENGTH = 32M
  RESET : ORIGIN = 0xFE000000, LENGTH = 1K
}

wager_code_page = 4K;

SECTIONS {
  .vectors : {
    KEEP(*(.vectors))
    . = 0x33C;
    KEEP(*(.vectors.literal))
    KEEP(*(.vectors.user))
  } > VECTORS
  .reset : { KEEP(*(.reset)) KEEP(*(.reset.literal)) KEEP(*(.reset.code)) } > RESET
}
