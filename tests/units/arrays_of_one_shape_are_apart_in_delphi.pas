{ In Delphi mode, an overload for one array type neither hides nor takes another of the same shape. }
{$mode delphi}
uses far_overloads;

type
  TKey = array[0..3] of Byte;
  TOther = array[0..3] of Byte;

procedure Show(const Value: array of Byte); overload;
begin
  WriteLn('any');
end;

procedure Show(const Value: TKey); overload;
begin
  Write('key, as ');
  Show(TDigest(Value));
end;

begin
  Show(Default(TKey));
  Show(Default(TOther));
end.
