program Settings;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes;

var
  Pairs: TStringList;

begin
  Pairs := TStringList.Create;
  Pairs.CommaText := 'width=80,colour=green';
  try
    WriteLn(StrToInt(Pairs.Values['width']) div 2, ' ', UpperCase(Pairs.Values['colour']));
  except
    on Fault: EConvertError do
      WriteLn(Fault.Message);
  end;
  Pairs.Free;
end.
