{$mode objfpc}
const
  Samples: array[0..10] of Double = (0, 1, 0.1, -2.5, 1.005, 9.9999, 0.045, 123456789.123456789,
    1e23, -0.001, 1.30786895751953125);
var
  Wide: Double;
  Narrow: Single;
  Money: Currency;
begin
  for Wide in Samples do
  begin
    Narrow := Wide;
    WriteLn(Wide, '|', Wide:0, '|', Wide:12, '|', Wide:0:0, '|', Wide:8:2, '|', Wide:0:20);
    WriteLn(Narrow, '|', Narrow:10, '|', Narrow:0:2);
  end;
  Wide := 1e300;
  WriteLn(Wide:0:2);
  PInt64(@Wide)^ := 1;
  WriteLn(Wide);
  PInt64(@Wide)^ := $7FF0000000000000;
  WriteLn(Wide, Wide:6:2);
  Money := -1234.565;
  WriteLn(Money, '|', Money:12, '|', Money:0:0, '|', Money:0:2, '|', Money:14:6);
end.
