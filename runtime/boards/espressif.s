# Espressif's bootloader looks for an esp_app_desc_t at the start of the constants, and espflash
# for its name. The rest of a chip's start-up is in System.

    .section .flash.appdesc, "a"
    .balign 4
    .globl esp_app_desc
    .type esp_app_desc, @object
    .size esp_app_desc, 256
esp_app_desc:
    .long 0xABCD5432
    .org 180
    # The size of a flash page, as a power of two.
    .byte 16
    .org 256

    .section .text.exit, "ax"
    .balign 4
wager_exit:
    j wager_exit
