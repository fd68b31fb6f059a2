{ Drives every pin that can be driven, and reads each under both pulls. }
program PinModes;

uses
  Esp;

const
  Pins = {$ifdef ESP32C3} [0..10, 18, 19] {$else} [0, 2, 4, 5, 12..19, 21..23, 25..27, 32, 33] {$endif};

var
  Pin: LongInt;
begin
  for Pin in Pins do
  begin
    SetPinMode(Pin, pmInputPullUp);
    Write(Ord(ReadPin(Pin)));
    SetPinMode(Pin, pmInputPullDown);
    Write(Ord(ReadPin(Pin)));
    SetPinMode(Pin, pmOutput);
    WritePin(Pin, True);
    Write(Ord(ReadPin(Pin)));
    TogglePin(Pin);
    SetPinMode(Pin, pmOpenDrain);
    WritePin(Pin, True);
    SetPinMode(Pin, pmInput);
  end;
  WriteLn;
  SetPinMode({$ifdef ESP32C3} 12 {$else} 34 {$endif}, pmOutput);
end.
