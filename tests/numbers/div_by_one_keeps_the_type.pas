{ Dividing by the constant 1 leaves a value's type, so it picks the same overload. }
{$mode objfpc}
const
  Scale = 1;

procedure Show(Value: Byte); overload; begin WriteLn('byte ', Value); end;
procedure Show(Value: Int64); overload; begin WriteLn('int64 ', Value); end;

var
  Small: Byte = 156;
begin
  Show(Small div Scale);
  WriteLn((Small div Scale) * 1000);
end.
