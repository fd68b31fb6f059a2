{ TypInfo reads and writes properties through fields, static and virtual accessors. }
program published_properties;
{$mode objfpc}{$H+}

uses
  TypInfo;

type
  TPoint = record X, Y: SmallInt; end;
{$M+}
  TControl = class
  private
    FCorner: TPoint;
    FVisible: Boolean;
    FText: string;
    function GetMargin(Side: Integer): Integer; virtual;
    procedure SetText(const Value: string);
    function HasText: Boolean;
  protected
    property Visible: Boolean read FVisible write FVisible default True;
  published
    property Top: SmallInt read FCorner.Y write FCorner.Y;
    property Margin: Integer index 3 read GetMargin stored FVisible default 4;
    property Text: string read FText write SetText stored HasText;
  end;

  TLabel = class(TControl)
  private
    function GetMargin(Side: Integer): Integer; override;
  published
    property Visible;
    property Top stored False default 9;
  end;

function TControl.GetMargin(Side: Integer): Integer; begin Result := Side; end;
procedure TControl.SetText(const Value: string); begin FText := '<' + Value + '>'; end;
function TControl.HasText: Boolean; begin Result := FText <> ''; end;
function TLabel.GetMargin(Side: Integer): Integer; begin Result := Side * 10; end;

var
  Item: TLabel;
  List: PPropList;
  Index: Integer;
begin
  Item := TLabel.Create;
  SetOrdProp(Item, 'top', -2);
  SetStrProp(Item, 'TEXT', 'hi');
  WriteLn(Item.FCorner.Y, ' ', GetStrProp(Item, 'Text'), ' ', GetOrdProp(Item, 'Margin'));
  for Index := 0 to GetPropList(Item, List) - 1 do
    with List^[Index]^ do
      WriteLn(NameIndex, ' ', Name, ' ', PropType^.Name, ' ', Default, ' ', PropProcs, ' ', IsStoredProp(Item, List^[Index]));
  FreeMem(List);
  Item.Free;
end.
