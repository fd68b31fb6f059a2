program Button;

uses
  Esp;

const
  Switch = {$ifdef ESP32C3} 9 {$else} 35 {$endif};
  Lamp = 4;

begin
  SetPinMode(Switch, pmInput);
  SetPinMode(Lamp, pmOutput);
  repeat
    WritePin(Lamp, ReadPin(Switch));
    Delay(5);
  until Milliseconds > 100;
end.
