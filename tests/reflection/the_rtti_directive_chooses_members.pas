{$mode delphi}
uses Reflection;

const
  Guarded = [vcProtected];

type
{$RTTI EXPLICIT FIELDS([vcPublic]) METHODS([])}
  TBase = class
  private
    Secret: Integer;
    [Stored] Marked: Integer;
  public
    Open: Integer;
    procedure Run; virtual; abstract;
  end;

{$RTTI INHERIT FIELDS(Guarded) METHODS(DefaultMethodRttiVisibility)}
  TChild = class(TBase)
  private
    Secret2: Integer;
  protected
    Guarded2: Integer;
  public
    Open2: Integer;
    procedure Walk; virtual; abstract;
  end;

{$WEAKLINKRTTI ON}
{$RTTI EXPLICIT FIELDS([vcPrivate..vcProtected] - Guarded)}
  TGrandchild = class(TChild)
  private
    Secret3: Integer;
  public
    Open3: Integer;
  end;

var
  Item: TReflectedMember;
begin
  for Item in ReflectType(TGrandchild).Fields + ReflectType(TGrandchild).Methods do
    WriteLn(Item.Name);
end.
