{ A Double has too few digits to carry a Currency to or from text. }
{$mode objfpc}{$H+}
procedure Show(const Source: string);
var
  Amount: Currency;
  Code: Integer;
begin
  Val(Source, Amount, Code);
  WriteLn(Amount:0:4, ' ', Code);
end;

var
  Amount: Currency;
begin
  Show('9999999999999.9999');
  Show('-92233720368547.7580');
  Show('  +1234567890123.45678');
  Show('0.00004');
  Show('12345678901234567e-4');
  Show('1.5E3');
  Show('1e-400');
  Show('12.5x');
  Show(#9'12');
  ReadStr('1234567890123.4567', Amount);
  WriteLn(Amount:0:4);
end.
