{ %TARGET=win64 }
{ On Windows a Currency is an integer: a real beside it is rounded first, and a product is cut. }
program currency_is_an_ordinal;
{$mode objfpc}{$H+}
uses
  SysUtils;

const
  Fee: Currency = 0.3333;
  Amounts: array[0..5] of Currency = (12.3456, -99.9, 2.5, -2.5, 0.0007, 12345.6789);
var
  Amount, Stored: Currency;
  Rate: Double = 0.19255;
  Small: Single = 1.5;
  Items: Integer = -7;
  Large: Comp = 3;
begin
  for Amount in Amounts do
  begin
    WriteLn(Amount + Rate:0:5, ' ', Rate - Amount:0:5, ' ', Amount * Rate:0:5, ' ', Amount * Small:0:5, ' ',
      Amount * Fee:0:5, ' ', Amount * Items:0:5, ' ', Amount * 1.19:0:5, ' ', Amount * Large:0:5, ' ', -Amount:0:5);
    WriteLn(Amount / Fee:0:8, ' ', Amount / Items:0:8, ' ', Amount / Rate:0:8, ' ', Rate / Amount:0:8, ' ',
      Amount div Fee:0:4, ' ', Amount mod Fee:0:4, ' ', Amount mod 2:0:4);
    Stored := Amount / 3;
    WriteLn(CurrToStr(Stored), ' ', Stored = Amount / 3, ' ', Amount > Rate, ' ', Amount = 2.50001, ' ', Trunc(Amount), ' ',
      Round(Amount), ' ', Frac(Amount):0:6, ' ', Int(Amount):0:1, ' ', Abs(Amount):0:4, ' ', Int64(Amount), ' ',
      Double(Amount):0:4);
  end;
  Amount := -9.99;
  WriteLn(Frac(Amount) = Frac(-9.99));
  Large := 9007199254740993;
  WriteLn(Trunc(Large), ' ', Round(Large));
  WriteLn(Low(Currency):0:4, ' ', High(Currency):0:4);
  Amount := High(Currency);
  try
    {$Q+}
    WriteLn(Amount + Fee);
  except
    on Error: EIntOverflow do
      WriteLn(Error.ClassName);
  end;
  try
    Amount := Large;
  except
    on Error: EIntOverflow do
      WriteLn(Error.ClassName);
  end;
end.
