{ Operations that the optimiser pairs up raise nothing that they would not raise one by one. }
program spare_vector_lanes;
{$mode objfpc}{$M+}

type
  TSingles = array[0..1] of Single;
  TDoubles = array[0..1] of Double;

  TSteps = class
  published
    procedure Scale(var Pair: TSingles);
    procedure Cross(var Pair, Other: TDoubles);
  end;

procedure TSteps.Scale(var Pair: TSingles);
begin
  Pair[0] := (Pair[0] * 3 + 1) / 10;
  Pair[1] := (Pair[1] * 3 + 1) / 10;
end;

procedure TSteps.Cross(var Pair, Other: TDoubles);
var
  First, Second: Double;
begin
  First := (Pair[0] * 0.75 - Other[0] * 0.75) * 0.5 + Pair[0] * 0.25;
  Second := (Pair[1] * 0.75 + Other[1] * 0.75) * 0.5 + Pair[1] * 0.25;
  Pair[0] := First;
  Pair[1] := Second;
end;

var
  Small: TSingles = (3, 8);
  { The sum of the first two would overflow, and the difference of the second two. }
  Left: TDoubles = (1.6E308, 1.6E308);
  Right: TDoubles = (1.6E308, -1.6E308);
  Scale: procedure(var Pair: TSingles) of object;
  Cross: procedure(var Pair, Other: TDoubles) of object;
begin
  { Found by name, so that they are not inlined and folded. }
  TMethod(Scale).Code := TSteps.MethodAddress('Scale');
  TMethod(Cross).Code := TSteps.MethodAddress('Cross');
  Scale(Small);
  WriteLn(Small[0]:0:2, ' ', Small[1]:0:2);
  Cross(Left, Right);
  WriteLn(Left[0] / 1E307:0:2, ' ', Left[1] / 1E307:0:2);
end.
