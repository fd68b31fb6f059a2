{ %CPU=x86_64,i386 }
{ Comparing a NaN raises, so FormatFloat does not print it as zero. Asking for one is safe. }
{$mode objfpc}{$H+}
uses SysUtils, Math;

{ The optimiser makes a comparison of this. }
function IsSpecial(Value: Double): Boolean;
begin
  Value := Abs(Value);
  Result := (PQWord(@Value)^ shr 52) and $7FF = $7FF;
end;

var
  Value: Double;
begin
  Value := StrToFloat('Nan');
  try
    WriteLn(FormatFloat('0.0', Value));
  except
    on EInvalidOp do
      WriteLn('invalid');
  end;
  if not IsNan(Value) and (Sign(Value) > 0) then
    WriteLn('positive');
  if not IsSpecial(Value) then
    WriteLn('finite');
  WriteLn(IsNan(Int(Value)), ' ', IsNan(Frac(Value)), ' ', Value:3);
  SetExceptionMask([exInvalidOp, exDenormalized, exUnderflow, exPrecision]);
  WriteLn(Value < 1, ' ', Value <> Value);
end.
