{ The ESP32's registers that System and unit Esp use. }

const
  WatchdogKey = $50D83AA1;
  UartCountMask = $FF;

  { The bootloader sets both the processor and the peripherals' bus to this. }
  Megahertz = 80;
  ClockRuns = LongWord(1) shl 31;
  ClockCountsUp = 1 shl 30;
  ClockDividerShift = 13;

var
  Watchdog: LongWord absolute $3FF4808C;
  WatchdogLock: LongWord absolute $3FF480A4;
  Noise: LongWord absolute $3FF75144;

  { Writes to the queue can be lost unless they go through this address. }
  UartSent: LongWord absolute $60000000;
  UartReceived: LongWord absolute $3FF40000;
  UartDivisor: LongWord absolute $3FF40014;
  UartStatus: LongWord absolute $3FF4001C;
  UartFrame: LongWord absolute $3FF40020;
  UartRs485: LongWord absolute $3FF40044;
  UartInputPlaces: LongWord absolute $3FF40060;

  { Timer 0 of group 0. }
  ClockSettings: LongWord absolute $3FF5F000;
  ClockLow: LongWord absolute $3FF5F004;
  ClockHigh: LongWord absolute $3FF5F008;
  ClockRequest: LongWord absolute $3FF5F00C;
