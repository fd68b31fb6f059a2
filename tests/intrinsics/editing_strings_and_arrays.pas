{$mode objfpc}{$H+}
type
  TNames = array of string;

procedure Show(const Names: TNames);
var
  Name: string;
begin
  for Name in Names do
    Write(Name, ',');
  WriteLn;
end;

const
  Joined = Concat('a', 'bc', 'd');
var
  Short: string[8];
  Long: string;
  Wide: UnicodeString;
  Names: TNames;
  Grid: array of array of Byte;
begin
  Short := Copy(Joined, 2, 10);
  Long := Concat(Short, '-', Short);
  Wide := Copy(Long, 3);
  Insert('123456', Short, 2);
  Insert('!', Long, 100);
  Delete(Long, 1, 2);
  Delete(Wide, 2, 1);
  Long := Copy(Long, 2, 4);
  SetLength(Short, 7);
  WriteLn(Short, ' ', Long, ' ', Wide);
  Names := ['a', 'b', 'c'];
  Insert('x', Names, 1);
  Insert(['y', 'z'], Names, 100);
  Insert(Copy(Names, 0, 2), Names, 0);
  Delete(Names, 2, 2);
  Show(Names);
  Show(Concat(Copy(Names, 4), Copy(Names)));
  SetLength(Grid, 2, 3);
  WriteLn(Length(Grid), Length(Grid[1]));
end.
