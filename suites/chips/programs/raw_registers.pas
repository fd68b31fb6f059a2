{ Drives an ESP32-C3's pins through plain pointers. Every access must happen, in order, 32 bits wide. }
program RawRegisters;
const
  Levels = $60004004;
  Enables = $60004020;
  Inputs = $6000403C;
  LampPad = $60009014;
  ButtonPad = $60009018;
  Lamp = 1 shl 4;
  Button = 1 shl 5;
  GpioFunction = 1 shl 12;
  InputWithPullUp = 3 shl 8;
var
  Flash: LongInt;
begin
  PLongWord(LampPad)^ := GpioFunction;
  PLongWord(ButtonPad)^ := GpioFunction or InputWithPullUp;
  PLongWord(Enables)^ := Lamp;
  for Flash := 1 to 2 do
  begin
    PLongWord(Levels)^ := Lamp;
    PLongWord(Levels)^ := 0;
  end;
  while PLongWord(Inputs)^ and Button <> 0 do
    ;
  PLongWord(Levels)^ := Lamp;
end.
