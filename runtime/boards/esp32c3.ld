/* An ESP32-C3 under Espressif's second-stage bootloader, which maps the flash and
   loads .data. The addresses are those of the chip's technical reference manual.
   The bootloader runs in the RAM above this. */

MEMORY {
  CONSTANTS : ORIGIN = 0x3C000020, LENGTH = 4M - 0x20
  CODE : ORIGIN = 0x42000100, LENGTH = 4M - 0x100
  RAM : ORIGIN = 0x3FC80000, LENGTH = 300K
}

wager_code_page = 64K;
