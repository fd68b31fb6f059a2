program Lines;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes;

var
  Text: TStringList;
  Index: Integer;

begin
  Text := TStringList.Create;
  try
    Text.LoadFromFile(ParamStr(1));
    for Index := 0 to Text.Count - 1 do
      WriteLn(Format('%4d %s', [Index + 1, TrimRight(Text[Index])]));
  finally
    Text.Free;
  end;
end.
