{ Sin, Cos, Exp, Ln and ArcTan, which both compilers leave to the x87. }
program trigonometry;

var
  I: LongInt;
  X, Sum: Double;
begin
  Sum := 0;
  for I := 1 to 3000000 do
  begin
    X := I / 1000000;
    Sum := Sum + Sin(X) * Cos(X) + Exp(-X) * Ln(X) + ArcTan(X);
  end;
  WriteLn(Sum:0:3);
end.
