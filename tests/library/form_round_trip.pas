{ %TARGET=linux }
{ Reading form text with collections and string lists, changing it, and writing it back. }
program form_round_trip;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes;

type
  TCourse = (coStarter, coMain, coDessert);
  TCourses = set of TCourse;

  TDish = class(TCollectionItem)
  private
    FTitle: string;
    FCourse: TCourse;
    FOnOrder: TNotifyEvent;
  public
    constructor Create(ACollection: TCollection); override;
  published
    property Title: string read FTitle write FTitle;
    property Course: TCourse read FCourse write FCourse default coMain;
    property OnOrder: TNotifyEvent read FOnOrder write FOnOrder;
  end;

  TMenu = class(TComponent)
  private
    FDishes: TCollection;
    FNotes: TStrings;
    FServed: TCourses;
    FNext: TMenu;
    FTakings: Int64;
    FDraft: Boolean;
    procedure SetDishes(Value: TCollection);
    procedure SetNotes(Value: TStrings);
  public
    constructor Create(AOwner: TComponent); override;
    destructor Destroy; override;
  published
    property Dishes: TCollection read FDishes write SetDishes;
    property Notes: TStrings read FNotes write SetNotes;
    property Served: TCourses read FServed write FServed default [];
    property Next: TMenu read FNext write FNext;
    property Takings: Int64 read FTakings write FTakings;
    property Draft: Boolean read FDraft write FDraft stored False;
  end;

  TCafe = class(TComponent)
    Lunch, Supper: TMenu;
    procedure Ordered(Sender: TObject);
  protected
    procedure GetChildren(Proc: TGetChildProc; Root: TComponent); override;
  end;

const
  FormText =
    'object Cafe: TCafe'#10 +
    '  object Lunch: TMenu'#10 +
    '    Next = Supper  Draft = True  Served = [coDessert, coMain]'#10 +
    '    Notes.Strings = (''no '' + ''substitutions'' ''tab''#9''stop'')'#10 +
    '    Dishes = <item Title = ''Stew'' Course = coMain OnOrder = Ordered end'#10 +
    '              item Title = ''Flan'' Course = coDessert end>'#10 +
    '  end'#10 +
    '  object Supper: TMenu  Tag = -7  Takings = 5000000000  end'#10 +
    'end'#10;

constructor TDish.Create(ACollection: TCollection); begin inherited; FCourse := coMain; end;
procedure TMenu.SetDishes(Value: TCollection); begin FDishes.Assign(Value); end;
procedure TMenu.SetNotes(Value: TStrings); begin FNotes.Assign(Value); end;
destructor TMenu.Destroy; begin FDishes.Free; FNotes.Free; inherited; end;
procedure TCafe.Ordered(Sender: TObject); begin WriteLn('ordered ', TDish(Sender).Title); end;

constructor TMenu.Create(AOwner: TComponent);
begin
  inherited;
  FDishes := TOwnedCollection.Create(Self, TDish);
  FNotes := TStringList.Create;
end;

procedure TCafe.GetChildren(Proc: TGetChildProc; Root: TComponent);
var
  Child: TComponent;
begin
  for Child in Self do
    Proc(Child);
end;

function FromText(const Text: string): TCafe;
var
  Source, Binary: TStream;
begin
  Source := TStringStream.Create(Text);
  Binary := TMemoryStream.Create;
  try
    ObjectTextToBinary(Source, Binary);
    Binary.Position := 0;
    Result := Binary.ReadComponent(nil) as TCafe;
  finally
    Binary.Free;
    Source.Free;
  end;
end;

function ToText(Cafe: TCafe): string;
var
  Binary: TStream;
  Text: TStringStream;
begin
  Binary := TMemoryStream.Create;
  Text := TStringStream.Create('');
  Binary.WriteComponent(Cafe);
  Binary.Position := 0;
  ObjectBinaryToText(Binary, Text);
  Result := Text.DataString;
  Text.Free;
  Binary.Free;
end;

procedure Refuse(const Child: string);
begin
  try
    FromText('object Cafe: TCafe object ' + Child + ' end end').Free;
    WriteLn(Child, ' was accepted');
  except
    on E: Exception do WriteLn(E.ClassName, ': ', E.Message);
  end;
end;

var
  Cafe, Again: TCafe;
  Dish: TDish;
begin
  { TMenu stays unregistered: the reader finds it through the published fields. }
  RegisterClass(TCafe);
  Cafe := FromText(FormText);
  Dish := Cafe.Supper.Dishes.Add as TDish;
  Dish.Title := 'Cook''s broth';
  Dish.Course := coStarter;
  Dish.OnOrder := @Cafe.Ordered;
  Write(ToText(Cafe));
  Again := FromText(ToText(Cafe));
  WriteLn('stable: ', ToText(Again) = ToText(Cafe));
  WriteLn('draft: ', Cafe.Lunch.Draft, ' then ', Again.Lunch.Draft);
  Dish := TDish(Again.Lunch.Next.Dishes.Items[0]);
  Dish.OnOrder(Dish);
  Again.Free;
  Cafe.Free;
  Refuse('Lunch: TMenu Drift = True');
  Refuse('Lunch: TMenu Dishes = <item OnOrder = Missing end>');
  Refuse('Supper: TBuffet');
end.
