program SerialSettings;

uses
  Esp;

begin
  Write('a');
  SetSerial(9600, 7, paEven, 2);
  Write('b');
  SetSerial(300, 8, paOdd);
  Write('c');
  SetSerial(921600);
  Write(SerialAvailable);
  WriteSerial(ReadSerial);
  WriteSerial(ReadSerial);
end.
