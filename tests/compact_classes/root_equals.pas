{ %OPT=--compact-classes }
{ With compact classes there is no root slot for this call to go through. }
program root_equals;
{$mode objfpc}{$H+}

procedure Show(Left, Right: TObject);
begin
  WriteLn(Left.Equals(Right)); { error: --compact-classes }
end;

var
  Item: TObject;
begin
  Item := TObject.Create;
  Show(Item, Item);
  Item.Free;
end.
