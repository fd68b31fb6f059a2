{ A chain of divisions and products of Currency. }
program money;

var
  Balance, Rate: Currency;
  I: LongInt;
begin
  Balance := 0;
  Rate := 1.25;
  for I := 1 to 30000000 do
    Balance := Balance / 2 + Rate * I;
  WriteLn(Balance:0:2);
end.
