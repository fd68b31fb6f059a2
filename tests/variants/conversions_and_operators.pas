{$mode objfpc}{$H+}
uses
  Variants;
var
  Left, Right: Variant;
  Ole: OleVariant;
  Count: Integer;
  Name: string;
  Fraction: Double;
begin
  Left := 40;
  Right := '2';
  Count := Left + Right;
  Name := Left;
  Fraction := Left / 16;
  WriteLn(Count, ' ', Name, ' ', Fraction:0:2, ' ', -Left, ' ', Left:5);
  WriteLn(Left > 39, Left <> 40, Right = '2', Pos('0', Left));
  Ole := Right;
  WriteLn(VarType(Left), ' ', VarType(Right), ' ', VarType(Ole), ' ', VarType(Null), ' ',
    VarType(Unassigned));
end.
