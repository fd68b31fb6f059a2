{$ifdef ESP32C3}
  {$I esp32c3.inc}
{$else}
  {$I esp32.inc}
{$endif}
