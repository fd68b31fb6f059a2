{ %SKIPTARGET=embedded }
{ A data file that was cut short must not read as zeros. }
{$mode objfpc}{$H+}
uses SysUtils;
var
  F: Text;
  X: Double;
  I: Integer;
begin
  Assign(F, 'reals.tmp');
  Rewrite(F);
  WriteLn(F, '1.5');
  WriteLn(F, '2.5');
  Close(F);
  Reset(F);
  try
    for I := 1 to 4 do
    begin
      ReadLn(F, X);
      WriteLn(X:0:1);
    end;
  except
    on E: EInOutError do WriteLn('error ', E.ErrorCode);
  end;
  Close(F);
  Erase(F);
end.
