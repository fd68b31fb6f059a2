program ShortStringsAreCutToFit;
{$mode objfpc}

var
  Five: string[5];
  Full: ShortString;
  Long: AnsiString;
  I: Integer;

procedure Fill(var S: OpenString);
begin
  S := 'abcdefghij';
  WriteLn(High(S), ' ', S);
end;

begin
  Fill(Five);
  Fill(Full);
  Five := 'ab';
  Five := 'xy' + Five + Five;
  WriteLn(Five, ' ', Ord(Five[0]));
  Five := 'abcd';
  Insert('XYZ', Five, 2);
  WriteLn(Five);
  Delete(Five, 2, 2);
  Insert(Five, Five, 100);
  WriteLn(Five, ' ', Copy(Five, 0, 2), ' ', Copy(Five, 4, 200), ' ', Length(Copy(Five, 300, 1)));
  Full := '';
  for I := 1 to 300 do
    Full := Full + Chr(Ord('0') + I mod 10);
  WriteLn(Length(Full), ' ', Full[255], ' ', Pos('90', Full), ' ', Pos('9', Full, 250));
  Long := StringOfChar('z', 400);
  Full := Long;
  WriteLn(Length(Full), ' ', Full < Five, ' ', Full > 'zz');
  SetLength(Full, 2);
  WriteLn(Full, Space(2), UpCase(Full), ' ', ShortCompareText('abc', 'ABC'), ' ', ShortCompareText('ab', 'ABC') < 0);
end.
