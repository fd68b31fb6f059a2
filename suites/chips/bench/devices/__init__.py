"""The peripherals. Each chip gives them their addresses."""
