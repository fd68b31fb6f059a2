{ Int and Frac are exact, keep the sign of zero, and take reals past the range of integers. }
program parts_of_reals;

const
  Values: array[0..7] of Double = (0.75, -0.75, 2, -2.5, 4503599627370495.5, 1e19, -1e300, 1e-300);

var
  Value, Whole: Double;
  Wide: Extended;
begin
  for Value in Values do
  begin
    Whole := Int(Value);
    Wide := Value;
    WriteLn(Whole:24, ' ', Frac(Value):0:2, ' ', (Int(Wide) = Whole) and (Frac(Wide) = Frac(Value)));
  end;
end.
