{ A float operation that its guard skips raises nothing, however the code is optimised. }
program guarded_float_operations;
{$mode objfpc}
uses
  SysUtils, Math;

type
  TStep = function(A, B: Double): Double;

function Square(X: Double): Double;
begin
  Result := X * X;
end;

function Greater(A, B: Double): Double;
begin
  if IsNan(A) then
    Result := 0
  else if A > B then
    Result := A
  else
    Result := B;
end;

function Squared(A, B: Double): Double;
begin
  if A < 1E150 then
    Result := A * A
  else
    Result := B;
end;

function SquaredByCall(A, B: Double): Double;
begin
  if A >= 1E150 then
    Exit(B);
  Result := Square(A);
end;

function Narrowed(A, B: Double): Double;
var
  Small: Single;
begin
  Small := B;
  if Abs(A) < 1E38 then
    Small := A;
  Result := Small;
end;

function Relaxed(A, B: Double): Double;
begin
  Result := B;
  if (A < MaxDouble) and (A + A < B) then
    Result := A + A;
end;

function Gap(A, B: Double): Double;
begin
  if A = Infinity then
    Result := B
  else
    Result := A - A * 0.5;
end;

function Summed(A, B: Double): Double;
var
  Index: Integer;
begin
  Result := 0;
  for Index := 1 to Trunc(B) * 100 do
    if Index > A then
      Result := Result + A * A;
end;

function Mapped(A, B: Double): Double;
var
  Values: array[0..63] of Double;
  Index: Integer;
begin
  for Index := 0 to 63 do
    Values[Index] := A - Index;
  for Index := 0 to 63 do
    if Values[Index] < 1E150 then
      Values[Index] := Values[Index] * Values[Index]
    else
      Values[Index] := B;
  Result := Values[Trunc(B)];
end;

const
  Cases: array[0..7] of record Step: TStep; A: Double; end = (
    (Step: @Greater; A: NaN), (Step: @Squared; A: 1E200), (Step: @SquaredByCall; A: 1E200),
    (Step: @Narrowed; A: 1E200), (Step: @Relaxed; A: Infinity), (Step: @Gap; A: Infinity),
    (Step: @Summed; A: 1E200), (Step: @Mapped; A: 1E200));
var
  Index: Integer;
begin
  for Index := ParamCount to High(Cases) do
    try
      WriteLn(Cases[Index].Step(Cases[Index].A, 2):0:1);
    except
      on Fault: EMathError do
        WriteLn(Fault.ClassName);
    end;
end.
