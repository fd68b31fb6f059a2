{ %TARGET=linux }
{ What tests/debugging.rs runs under gdb. It finds lines by their comments. }
program inventory;
{$mode objfpc}{$H+}

type
  TDay = (Mon, Tue, Wed);
  TItem = record
    Name: string;
    Code: string[8];
    Price: Double;
  end;

  TShelf = class
    Depth: Integer;
  end;

  TBasket = class(TShelf)
    Count: Integer;
    Next: TBasket;
    procedure Add(const Item: TItem; Amount: Integer; var Total: Integer);
  end;

var
  Opened: Boolean = True;

procedure TBasket.Add(const Item: TItem; Amount: Integer; var Total: Integer);
begin
  Inc(Count, Amount); // adding
  Total := Total + Count;
  if ParamStr(1) = 'raise' then
    raise TObject.Create; // raising
end;

procedure Shop;
var
  Item: TItem;
  Basket: TBasket;
  Prices, None: array of Integer;
  Grid: array[1..2] of Char = 'ab';
  Days: set of TDay = [Mon, Wed];
  Total: Integer = 10;
begin
  Item.Name := 'tea';
  Item.Code := 'T1';
  Item.Price := 2.5;
  Prices := [1, 2, 3];
  Basket := TBasket.Create; // allocating
  Basket.Depth := 4;
  Basket.Next := Basket;
  Basket.Add(Item, 2, Total); // calling
  WriteLn(Total, Opened, Length(None));
  if ParamStr(1) <> 'leak' then
    Basket.Free;
  if ParamStr(1) = 'twice' then
    FreeMem(Pointer(Basket));
end;

begin
  Shop;
end.
