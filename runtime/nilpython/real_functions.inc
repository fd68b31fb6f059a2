{ Where there is no C library, these are made of System's functions, and their
  last digits may differ from CPython's. }

{$ifdef EMBEDDED}
function RealExp(X: Double): Double;
begin
  Result := Exp(X);
end;

function RealExp2(X: Double): Double;
begin
  Result := RealPow(2, X);
end;

function RealExpm1(X: Double): Double;
begin
  Result := Exp(X) - 1;
end;

function RealCbrt(X: Double): Double;
begin
  Result := WithSignOf(RealPow(Abs(X), 1 / 3), X);
end;

function RealLog(X: Double): Double;
begin
  Result := Ln(X);
end;

function RealLog2(X: Double): Double;
begin
  Result := Ln(X) / Ln(2);
end;

function RealLog10(X: Double): Double;
begin
  Result := Ln(X) / Ln(10);
end;

function RealLog1p(X: Double): Double;
begin
  Result := Ln(1 + X);
end;

function RealSin(X: Double): Double;
begin
  Result := Sin(X);
end;

function RealCos(X: Double): Double;
begin
  Result := Cos(X);
end;

function RealTan(X: Double): Double;
begin
  Result := Sin(X) / Cos(X);
end;

function RealAsin(X: Double): Double;
begin
  Result := RealAtan2(X, Sqrt((1 - X) * (1 + X)));
end;

function RealAcos(X: Double): Double;
begin
  Result := RealAtan2(Sqrt((1 - X) * (1 + X)), X);
end;

function RealAtan(X: Double): Double;
begin
  Result := ArcTan(X);
end;

function RealSinh(X: Double): Double;
begin
  Result := (Exp(X) - Exp(-X)) / 2;
end;

function RealCosh(X: Double): Double;
begin
  Result := (Exp(X) + Exp(-X)) / 2;
end;

function RealTanh(X: Double): Double;
begin
  Result := 1 - 2 / (Exp(2 * X) + 1);
end;

function RealAsinh(X: Double): Double;
begin
  Result := WithSignOf(Ln(Abs(X) + Sqrt(X * X + 1)), X);
end;

function RealAcosh(X: Double): Double;
begin
  Result := Ln(X + Sqrt(X * X - 1));
end;

function RealAtanh(X: Double): Double;
begin
  Result := Ln((1 + X) / (1 - X)) / 2;
end;

{ Its series has only positive terms. Beyond 2, the complement converges faster. }
function RealErf(X: Double): Double;
var
  Term: Double;
  Index: LongInt;
begin
  if Abs(X) > 2 then
    Exit(WithSignOf(1 - RealErfc(Abs(X)), X));
  Term := 2 * X * Exp(-X * X) / Sqrt(Pi);
  Result := Term;
  for Index := 1 to 40 do
  begin
    Term := Term * 2 * X * X / (2 * Index + 1);
    Result := Result + Term;
  end;
end;

{ Laplace's continued fraction. }
function RealErfc(X: Double): Double;
var
  Index: LongInt;
begin
  if not (X > 2) then
    Exit(1 - RealErf(X));
  Result := X;
  for Index := 80 downto 1 do
    Result := X + Index / (2 * Result);
  Result := Exp(-X * X) / (Result * Sqrt(Pi));
end;

function RealAtan2(X, Y: Double): Double;
begin
  if (X = 0) and (Y = 0) then
    Result := X
  else
    Result := ArcTan(X / Y);
  if BitsOf(Y) and SignBit <> 0 then
    Result := Result + WithSignOf(Pi, X);
end;

{ Each subtraction is exact. }
function RealFmod(X, Y: Double): Double;
var
  Multiple: Double;
begin
  if not IsFinite(X) or IsNan(Y) or (Y = 0) then
    Exit(NotANumber);
  Result := Abs(X);
  Multiple := Abs(Y);
  while Multiple <= Result / 2 do
    Multiple := Multiple * 2;
  while Result >= Abs(Y) do
  begin
    if Result >= Multiple then
      Result := Result - Multiple;
    Multiple := Multiple / 2;
  end;
  Result := WithSignOf(Result, X);
end;

function RealPow(X, Y: Double): Double;
const
  LargestByProducts = 1 shl 30;
var
  Power: LongInt;
begin
  if Y = 0.5 then
    Exit(Sqrt(X));
  if (WholePart(Y) <> Y) or (Abs(Y) > LargestByProducts) then
    Exit(Exp(Y * Ln(X)));
  Result := 1;
  Power := Trunc(Abs(Y));
  while Power > 0 do
  begin
    if Odd(Power) then
      Result := Result * X;
    X := X * X;
    Power := Power shr 1;
  end;
  if Y < 0 then
    Result := 1 / Result;
end;
{$endif}
