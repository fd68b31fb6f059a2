{ TFPList, TList, TThreadList and TInterfaceList. }
program pointer_lists;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, Showing;

type
  TVisitor = class(TObject, IFPObserver)
    procedure Visit(Item, Argument: Pointer);
    procedure FPOObservedChanged(Sender: TObject; Operation: TFPObservedOperation; Data: Pointer);
  end;

procedure TVisitor.Visit(Item, Argument: Pointer);
begin
  Show('method', [Item, Argument]);
end;

procedure TVisitor.FPOObservedChanged(Sender: TObject; Operation: TFPObservedOperation; Data: Pointer);
begin
  Show('observed', [Sender, Ord(Operation), Data]);
end;

procedure Visit(Item, Argument: Pointer);
begin
  Show('routine', [Item, Argument]);
end;

function Descending(Left, Right: Pointer): Integer;
begin
  Result := PtrInt(Right) - PtrInt(Left);
end;

generic function Filled<T>(const Items: array of PtrInt): T;
var
  Item: PtrInt;
begin
  Result := T.Create;
  for Item in Items do
    Result.Add(Pointer(Item));
end;

generic procedure ShowList<T>(const Topic: string; List: T);
var
  Item: Pointer;
begin
  Write(Topic, ':');
  for Item in List do
    Write(' ', PtrInt(Item));
  WriteLn;
end;

generic procedure TryList<T>;
var
  List, Left, Right: T;
  Operation: TListAssignOp;
begin
  List := specialize Filled<T>([]);
  Left := specialize Filled<T>([1, 2, 3]);
  Right := specialize Filled<T>([3, 4]);
  for Operation in TListAssignOp do
  begin
    List.Assign(Left, Operation, Right);
    specialize ShowList<T>('assigned', List);
  end;
  List.AddList(Left);
  List.Insert(1, Pointer(9));
  List.Exchange(0, 2);
  List.Move(0, 3);
  List.Count := 7;
  List[6] := Pointer(8);
  List.Pack;
  specialize ShowList<T>('changed', List);
  List.Sort(@Descending);
  List.Capacity := 6;
  Show('sorted', [List.First, List.Last, List.List^[1], List.IndexOf(Pointer(3)), List.Expand.Capacity]);
  Show('removed', [List.Extract(Pointer(8)), List.Remove(Pointer(2))]);
  List.Delete(0);
  specialize ShowList<T>('left', List);
  try
    List.Delete(9);
  except
    ShowFailure;
  end;
  try
    T.Error('number %d', 1);
  except
    ShowFailure;
  end;
  List.Clear;
  List.Free;
  Left.Free;
  Right.Free;
end;

procedure TryVisits;
var
  Visitor: TVisitor;
  Plain: TFPList;
  Watched: TList;
begin
  Visitor := TVisitor.Create;
  Plain := specialize Filled<TFPList>([5, 5]);
  Plain.ForEachCall(@Visitor.Visit, Pointer(1));
  Plain.ForEachCall(@Visit, Pointer(2));
  Show('from the end', [Plain.IndexOfItem(Pointer(5), TFPList.TDirection.FromEnd)]);
  Plain.Free;
  Watched := TList.Create;
  Watched.FPOAttachObserver(Visitor);
  Watched.Add(Pointer(6));
  Watched.FPONotifyObservers(Visitor, ooCustom, nil);
  Watched.FPODetachObserver(Visitor);
  Watched.Free;
  Visitor.Free;
end;

procedure TryThreadList;
var
  List: TThreadList;
begin
  List := TThreadList.Create;
  List.Add(Pointer(1));
  List.Add(Pointer(1));
  List.Add(Pointer(2));
  List.Remove(Pointer(1));
  specialize ShowList<TList>('locked', List.LockList);
  List.UnlockList;
  List.Clear;
  List.Free;
end;

procedure TryInterfaceList;
var
  List: TInterfaceList;
  One, Two, Each: IUnknown;
begin
  One := TInterfacedObject.Create;
  Two := TInterfacedObject.Create;
  List := TInterfaceList.Create;
  List.Capacity := 2;
  List.Add(One);
  List.Insert(0, Two);
  List.Exchange(0, 1);
  List.Lock;
  Show('interfaces', [List.First = One, List.Last = Two, List.IndexOf(Two), List.Expand.Capacity]);
  List.Unlock;
  List.Count := 3;
  List[2] := List[0];
  List.Delete(0);
  Show('removed', [List.Remove(Two), List.Count]);
  for Each in List do
    Show('left', [Each = One]);
  List.Clear;
  List.Free;
end;

begin
  specialize TryList<TFPList>;
  specialize TryList<TList>;
  TryVisits;
  TryThreadList;
  TryInterfaceList;
end.
