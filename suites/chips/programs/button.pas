program Button;

uses
  Esp;

const
  Switch = {$ifdef ESP32C3} 9 {$else} 35 {$endif};
  Lamp = 4;

var
  Round: LongInt;
begin
  SetPinMode(Switch, pmInput);
  SetPinMode(Lamp, pmOutput);
  for Round := 1 to 4 do
  begin
    WritePin(Lamp, ReadPin(Switch));
    Delay(25);
  end;
end.
