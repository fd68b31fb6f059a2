/* qemu's `virt` machine, which starts at the beginning of its RAM. */

MEMORY {
  RESET : ORIGIN = 0x80000000, LENGTH = 1K
  CONSTANTS : ORIGIN = 0x80100000, LENGTH = 4M
  CODE : ORIGIN = 0x80500000, LENGTH = 11M
  RAM : ORIGIN = 0x81000000, LENGTH = 32M
}

wager_code_page = 4K;

SECTIONS {
  .reset : { KEEP(*(.reset)) } > RESET
}
