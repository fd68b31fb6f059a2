{$mode objfpc}
type
  TColour = (Red, Green, Blue);
const
  Second = Succ(Red);
  Code = Ord(Pred('b'));
var
  Colour: TColour = Red;
  Letter: Char = 'a';
  Small: Byte = 250;
  Flag: Boolean = False;
  Cells: array[0..3] of LongInt = (1, 2, 3, 4);
  Cell: PLongInt;
  Raw: Pointer;
  Calls: Integer = 0;

function NextIndex: Integer;
begin
  Result := Calls;
  Inc(Calls);
end;

begin
  Inc(Colour, 2);
  Inc(Letter);
  Inc(Small, 10);
  Inc(Flag);
  WriteLn(Second, Code, Colour, Pred(Colour), Letter, Small, Flag, Ord(Flag), Ord(Letter));
  Cell := @Cells[0];
  Inc(Cell, 3);
  Dec(Cell);
  Raw := Cell;
  Dec(Raw, SizeOf(LongInt));
  Dec(Cells[NextIndex], -5);
  WriteLn(Cell^, PLongInt(Raw)^, Cells[0], Calls);
end.
