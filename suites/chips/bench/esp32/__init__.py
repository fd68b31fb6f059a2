"""An ESP32, on qemu."""
