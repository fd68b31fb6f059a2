"""An ESP32-C3, on Unicorn."""
