{ Forms that the manuals do not promise, but that fpc takes and real code uses. }
{$mode objfpc}{$H+}{$modeswitch nestedprocvars}
uses SysUtils, Classes;
type
  TColour = (Red, Green, Blue);
  TCool = set of Green..Blue;
  TPair = record Left, Right: Integer end;
  TNumbers = array of Integer;
  TPlainTest = function(Value: Integer): Boolean;
  TNestedTest = function(Value: Integer): Boolean is nested;

operator + (A, B: TPair) Sum: TPair;
begin
  Result.Left := A.Left + B.Left;
  Sum.Right := A.Right + B.Right;
end;

function Numbers: TNumbers; begin Result := [3, 4] end;
procedure Bump(var Items: array of Integer); begin Inc(Items[1]); WriteLn(Items[1]) end;
function IsOdd(Value: Integer): Boolean; begin Result := Odd(Value) end;
procedure Apply(Test: TNestedTest); begin WriteLn('nested') end;
procedure Apply(Test: TPlainTest); begin WriteLn('plain') end;

var
  Colour: TColour;
  Pair: TPair = (Left: 1; Right: 2);
  Table: array[1..10] of Byte;
  Letters: ^Char;
begin
  for Colour in TCool do
    WriteLn(Colour);
  WriteLn(Word('BM'), ' ', Ord(Char('')), ' ', High(Table).ToString, ' ', High(Table).Size);
  Pair := Pair + Pair;
  WriteLn(Pair.Left, Pair.Right);
  Bump(Numbers);
  Apply(@IsOdd);
  WriteLn(Pointer(@TComponent.ValidateRename) <> nil);
  Letters := PChar('abc');
  {$pointermath off}
  WriteLn(Letters[2]);
end.
