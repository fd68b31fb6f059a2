{$mode delphi}
program ListsAndOpenArrayCopies;

procedure Show(const Items: array of string);
var
  Item: string;
begin
  for Item in Items do
    Write(Item);
  Write('|');
end;

procedure Parts(const Items: array of string);
var
  Kept: TArray<string>;
begin
  Kept := Copy(Items);
  Show(Kept);
  Show(Copy(Items, 1, 1));
  Show(Copy(Items, 1));
  Show(Copy(Items, -1, 2));
  Show(Copy(Items, 5, 2));
  Show(Copy(Slice(Items, 2)));
  WriteLn;
end;

var
  Names: array[1..3] of string;
  Grid: array[0..1, 0..1] of Integer;
begin
  Names := ['a', 'b', StringOfChar('c', 1)];
  Names := [Names[3], Names[2], Names[1]];
  Parts(Names);
  Grid := [[1, 2], [3, %100]];
  Grid := [[Grid[1, 1], Grid[1, 0]], [Grid[0, 1], Grid[0, 0]]];
  WriteLn(Grid[0, 0], Grid[0, 1], Grid[1, 0], Grid[1, 1]);
end.
