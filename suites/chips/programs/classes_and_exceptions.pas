{ Fills several pages of flash, and uses the heap and a deep stack. }
program ClassesAndExceptions;
{$mode objfpc}{$H+}
uses
  SysUtils, Classes;
var
  Names: TStringList;
begin
  Names := TStringList.Create;
  Names.CommaText := 'pear,apple,fig';
  Names.Exchange(0, 2);
  try
    raise Exception.CreateFmt('%s %d', [Names.CommaText, Names.Count]);
  except
    on Error: Exception do
      WriteLn(Error.Message);
  end;
  Names.Free;
end.
