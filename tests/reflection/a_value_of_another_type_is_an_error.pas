{ %RESULT=219 }
{$mode delphi}
uses Reflection;

type
  TSpot = record
    X: Byte;
  end;

var
  Spot: TSpot = (X: 5);
begin
  WriteLn(ReflectType(TypeInfo(TSpot)).Member('X').GetValue<Byte>(@Spot));
  Flush(Output);
  ReflectType(TypeInfo(TSpot)).Member('X').SetValue<Int64>(@Spot, 1);
end.
