{ %TARGET=win64 }
{ Exp, Ln, Sin, Cos and ArcTan give the nearest Double for these arguments, and raise what fpc's raise. }
{$mode objfpc}
uses SysUtils, Math;

const
  Arguments: array[0..19] of Double = (0, 1e-310, 1e-9, 0.1, 0.999, 1, 1.5707963267948966, 2.5, -1, -37.25, 355,
    709.7, 1000, -740, 1e22, -6381956970095103e250, 1e300, Infinity, NegInfinity, NaN);

function Apply(Which: Integer; X: Double): Double;
begin
  case Which of
    0: Result := Exp(X);
    1: Result := Ln(X);
    2: Result := Sin(X);
    3: Result := Cos(X);
  else
    Result := ArcTan(X);
  end;
end;

var
  X, Y: Double;
  Which: Integer;
begin
  for X in Arguments do
  begin
    for Which := 0 to 4 do
      try
        Y := Apply(Which, X);
        if IsNan(Y) then
          Write('NaN':17)
        else
          Write(HexStr(PQWord(@Y)^, 16):17);
      except
        Write(ExceptObject.ClassName:17);
      end;
    WriteLn;
  end;
end.
