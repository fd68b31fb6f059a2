# Espressif's bootloader looks for an esp_app_desc_t at the start of the constants.

    .section .description, "a"
    .long 0xABCD5432
    .zero 252
