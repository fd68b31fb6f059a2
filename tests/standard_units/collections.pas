{ TPersistent, TCollection and their relatives. }
program collections;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, Showing;

type
  TItem = class(TCollectionItem)
  private
    FValue: Integer;
  public
    procedure Assign(Source: TPersistent); override;
  published
    property Value: Integer read FValue write FValue;
  end;

  TWatcher = class(TInterfacedPersistent, IFPObserver)
    procedure FPOObservedChanged(Sender: TObject; Operation: TFPObservedOperation; Data: Pointer);
  end;

procedure TItem.Assign(Source: TPersistent);
begin
  if Source is TItem then
    Value := TItem(Source).Value
  else
    inherited;
end;

procedure TWatcher.FPOObservedChanged(Sender: TObject; Operation: TFPObservedOperation; Data: Pointer);
begin
  Show('observed', [Sender, Ord(Operation)]);
end;

function ByValue(Left, Right: TCollectionItem): Integer;
begin
  Result := TItem(Left).Value - TItem(Right).Value;
end;

procedure ShowItems(const Topic: string; Items: TCollection);
var
  Item: TCollectionItem;
begin
  for Item in Items do
    Show(Topic, [TItem(Item).Value, Item.ID, Item.Index, Item.DisplayName, Item.GetNamePath]);
end;

procedure TryInterface(Watcher: IInterface);
begin
  Show('interface', [Supports(Watcher, IInterface), Supports(Watcher, IStreamPersist)]);
end;

var
  Watcher: TWatcher;
  Items, Twin: TCollection;
  Recall: TRecall;
  Owner: TComponent;
begin
  Watcher := TWatcher.Create;
  TryInterface(Watcher);
  Items := TOwnedCollection.Create(Watcher, TItem);
  Items.FPOAttachObserver(Watcher);
  Items.BeginUpdate;
  TItem(Items.Add).Value := 3;
  TItem(Items.Add).Value := 1;
  TItem(Items.Insert(0)).Value := 2;
  Items.EndUpdate;
  Items.FPODetachObserver(Watcher);
  Items.Exchange(0, 1);
  Items.Move(2, 0);
  Items.Items[2].Index := 1;
  Items.Items[0].DisplayName := 'ignored';
  ShowItems('moved', Items);
  Items.Sort(@ByValue);
  Show('found', [TItem(Items.FindItemID(2)).Value, Items.Owner, Items.GetNamePath, Watcher.GetNamePath]);
  Twin := TCollection.Create(TItem);
  Twin.Assign(Items);
  Owner := TComponent.Create(nil);
  Show('equal', [CollectionsEqual(Items, Twin), CollectionsEqual(Items, Twin, Owner, Owner)]);
  Owner.Free;
  Twin.Items[0] := Items.Items[2];
  Twin.Delete(1);
  Items.Items[0].Collection := Twin;
  ShowItems('twin', Twin);

  Recall := TRecall.Create(TItem.Create(nil), Items.Items[0]);
  TItem(Items.Items[0]).Value := 7;
  Recall.Store;
  TItem(Items.Items[0]).Value := 8;
  Recall.Free;
  Recall := TRecall.Create(TItem.Create(nil), Items.Items[1]);
  TItem(Items.Items[1]).Value := 9;
  Recall.Forget;
  Recall.Free;
  ShowItems('recalled', Items);
  try
    Items.Items[0].Assign(Watcher);
  except
    ShowFailure;
  end;
  Twin.Clear;
  Twin.Free;
  Items.Free;
  Watcher.Free;
end.
