{ %SKIPTARGET=win64 }
{ %CPU=x86_64 }
{ A constant is first rounded to four places, and so is one function's result beside another's.
  A variable is not, nor is Pi. }
{$mode objfpc}{$H+}
uses Variants;

const
  NamedPi = Pi;

var
  Amount, Cost: Currency;
  Rate: Double = 0.123456;
  Loose: Variant;

function GetRate: Double;
begin
  Result := Rate;
end;

function GetAmount: Currency;
begin
  Result := Amount;
end;

procedure Show(Value: Currency);
begin
  WriteLn(Value:0:4);
end;

begin
  Amount := 1000000;
  Show(Amount * Pi);
  Show(Amount / Pi);
  Show(Amount * (Pi / 180));
  Show(2 * Pi * Amount);
  Show(Amount * -Sqrt(Pi));
  Show(Amount * NamedPi);
  Show(Amount * Rate);
  Show(Amount * GetRate);
  Show(GetAmount * GetRate);
  Loose := Rate;
  Cost := Loose * Amount;
  Show(Cost);
  Cost := Amount / Loose;
  Show(Cost);
end.
