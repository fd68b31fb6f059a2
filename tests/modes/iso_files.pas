{ %SKIPTARGET=embedded }
{$mode iso}
program Windows(Output);
var
  Numbers: file of Integer;
  Lines: Text;
  Index, Value: Integer;
  Ratio: Real;
  Letter: Char;
  Name: packed array[1..5] of Char;
begin
  Rewrite(Numbers);
  for Index := 1 to 3 do
  begin
    Numbers^ := Sqr(Index);
    Put(Numbers)
  end;
  Write(Numbers, 16);
  Reset(Numbers);
  Read(Numbers, Value);
  Write(Value:2);
  while not Eof(Numbers) do
  begin
    Write(Numbers^:3);
    Get(Numbers)
  end;
  WriteLn;
  Rewrite(Lines);
  WriteLn(Lines, '12,-3.5e1x');
  WriteLn(Lines, 'y');
  Reset(Lines);
  Read(Lines, Value, Letter, Ratio);
  WriteLn(Value, Letter, Ratio:9, Lines^);
  Get(Lines);
  Read(Lines, Letter);
  WriteLn('[', Letter, ']', Lines^);
  Name := 'hello';
  WriteLn(Name:3, Name:7, True, False:1, Round(2.5):2, -7 mod 3:2, (-7) mod 3:2)
end.
