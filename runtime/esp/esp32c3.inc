{ The ESP32-C3's registers that System and unit Esp use. }

const
  WatchdogKey = $50D83AA1;
  UartCountMask = $3FF;

  UsbFlush = 1 shl 0;
  UsbHasRoom = 1 shl 1;
  UsbHasInput = 1 shl 2;

  ClockTicksPerMicrosecond = 16;
  ClockUpdate = 1 shl 30;
  ClockIsValid = 1 shl 29;

var
  Watchdog: LongWord absolute $60008090;
  WatchdogLock: LongWord absolute $600080A8;
  Noise: LongWord absolute $600260B0;

  UartSent: LongWord absolute $60000000;
  UartReceived: LongWord absolute $60000000;
  UartDivisor: LongWord absolute $60000014;
  UartStatus: LongWord absolute $6000001C;
  UartFrame: LongWord absolute $60000020;
  UartMachines: LongWord absolute $6000006C;
  UartClock: LongWord absolute $60000078;

  UsbData: LongWord absolute $60043000;
  UsbStatus: LongWord absolute $60043004;
  UsbPads: LongWord absolute $60043018;

  ClockSettings: LongWord absolute $60023000;
  ClockRequest: LongWord absolute $60023004;
  ClockHigh: LongWord absolute $60023040;
  ClockLow: LongWord absolute $60023044;
