{ Carries out the accesses that a test sends it, so that the models can be tested without the compiler's help.
  A command is a letter and two numbers, each of which ends with a space. Compile it with -O0. }
program Monitor;

function Number: LongWord;
var
  Digit: Char;
  Value: LongWord;
begin
  Value := 0;
  Read(Digit);
  while Digit <> ' ' do
  begin
    Value := Value * 10 + LongWord(Ord(Digit) - Ord('0'));
    Read(Digit);
  end;
  Number := Value;
end;

var
  Command: Char;
  Address, Value: LongWord;
  Count: LongInt;
begin
  repeat
    Read(Command);
    Address := Number;
    Value := Number;
    case Command of
      'r': Write(PLongWord(Address)^ and Value, ' ');
      'w': PLongWord(Address)^ := Value;
      'b': PByte(Address)^ := Value;
      'f':
        for Count := 1 to Value do
          PLongWord(Address)^ := Ord('x');
    end;
  until Command = 'q';
  WriteLn;
end.
