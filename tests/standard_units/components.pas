{ %OPT=--no-compact-classes }
{ TComponent's ownership and notices, and actions. }
program components;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, Showing;

type
  TNoting = class(TComponent)
    procedure Notification(Other: TComponent; Operation: TOperation); override;
    procedure Note(Sender: TObject);
  end;

procedure TNoting.Notification(Other: TComponent; Operation: TOperation);
begin
  inherited;
  Show('notice', [Name, Other.Name, Ord(Operation)]);
end;

procedure TNoting.Note(Sender: TObject);
begin
  Show('event', [Sender]);
end;

function Named(const Name: string; Owner: TComponent): TComponent;
begin
  Result := TComponent.Create(Owner);
  Result.Name := Name;
end;

var
  Root: TNoting;

procedure TryOwnership;
var
  Child, Each: TComponent;
begin
  Child := Named('First', Root);
  Named('Inner', Child).SetSubComponent(True);
  Named('Second', Root).ComponentIndex := 0;
  for Each in Root do
    Show('owned', [Each.GetNamePath, Each.ComponentIndex, Each.HasParent, Each.GetParentComponent]);
  Show('found', [Root.FindComponent('FIRST').Name, FindNestedComponent(Root, 'First.Inner').Name,
    Root.Components[0].Name, Root.ComponentCount]);
  try
    Child.Name := 'Second';
  except
    ShowFailure;
  end;
  Root.RemoveComponent(Child);
  Child.FreeNotification(Root);
  Child.RemoveFreeNotification(Root);
  Root.InsertComponent(Child);
  Root.DestroyComponents;
end;

procedure TryInterfaces;
var
  Other: TComponent;
  Held: IInterface;
begin
  Other := Named('Other', nil);
  Held := Other;
  Show('implements', [Other.IsImplementorOf(Held), Root.IsImplementorOf(Held),
    Other.SafeCallException(nil, nil)]);
  Root.ReferenceInterface(Held, opInsert);
  Held := nil;
  try
    Held := Other.ComObject;
  except
    ShowFailure;
  end;
  Other.FreeOnRelease;
  Other.Free;
end;

procedure TryActions;
var
  Action: TBasicAction;
  Link: TBasicActionLink;
begin
  Action := TBasicAction.Create(nil);
  Link := TBasicActionLink.Create(Root);
  Link.Action := Action;
  Link.OnChange := @Root.Note;
  Action.OnExecute := @Root.Note;
  Action.OnUpdate := @Root.Note;
  Show('link', [Link.Execute(Root), Link.Update, Action.ActionComponent]);
  Action.ExecuteTarget(Root);
  Action.UpdateTarget(Root);
  Show('target', [Root.ExecuteAction(Action), Root.UpdateAction(Action), Action.HandlesTarget(Root)]);
  Link.Free;
  Action.Free;
end;

begin
  Root := TNoting.Create(nil);
  Root.Name := 'Root';
  TryOwnership;
  TryInterfaces;
  TryActions;
  Root.Destroying;
  Show('destroying', [csDestroying in Root.ComponentState]);
  Root.Free;
end.
