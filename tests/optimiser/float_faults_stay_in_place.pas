{ %CPU=x86_64,i386 }
{ A float operation runs inside its `try`, and under the settings in force where it is written. }
program float_faults_stay_in_place;
{$mode objfpc}{$H+}
uses
  SysUtils, Math;

var
  Zero: Double;

function Ratio(A, B: Double): Double;
begin
  Result := A / B;
end;

function UsedLater(X: Double): Double;
var
  Y: Double;
begin
  try
    Y := X * X;
  except
    on EMathError do
      Exit(-1);
  end;
  if Zero = 0 then Result := Y else Result := 0;
end;

procedure NeverUsed;
var
  Y: Double;
  Whole: Int64;
begin
  try Y := Ratio(1, Zero) except on EMathError do WriteLn('quotient') end;
  try Y := Sqrt(Zero - 1) except on EMathError do WriteLn('root') end;
  try Whole := Trunc(Zero + 1E200) except on EMathError do WriteLn('whole part') end;
end;

function Masked(X: Double): Boolean;
var
  Former: TFPUExceptionMask;
  Y: Double;
begin
  Former := SetExceptionMask([Low(TFPUException)..High(TFPUException)]);
  Y := X * X;
  SetExceptionMask(Former);
  Result := (Zero = 0) and IsInfinite(Y);
end;

function RoundsBothWays(X: Double): Boolean;
var
  Up, Down: Double;
begin
  SetRoundMode(rmUp);
  Up := X * X + 7;
  SetRoundMode(rmDown);
  Down := X * X + 7;
  SetRoundMode(rmNearest);
  Result := Up > Down;
end;

begin
  Zero := ParamCount;
  WriteLn(UsedLater(1E200 + Zero):0:0);
  NeverUsed;
  WriteLn(Masked(1E200 + Zero), ' ', RoundsBothWays(1 / (3 + Zero)));
end.
