{ A property's accessor is called like any overloaded method. }
{$mode objfpc}{$H+}
type
  TBox = class
    function GetItem(Key: string): string;
    function GetItem(Key, Fallback: string): string;
    procedure SetText(Value: string);
    procedure SetText(Value: TObject);
    property Item[Key: string]: string read GetItem;
    property ItemOr[Key, Fallback: string]: string read GetItem;
    property Text: string write SetText;
  end;

function TBox.GetItem(Key: string): string; begin Result := 'one ' + Key end;
function TBox.GetItem(Key, Fallback: string): string; begin Result := 'two ' + Fallback end;
procedure TBox.SetText(Value: string); begin WriteLn('text ', Value) end;
procedure TBox.SetText(Value: TObject); begin WriteLn('object ', Value = nil) end;

var
  Box: TBox;
begin
  Box := TBox.Create;
  WriteLn(Box.Item['a', 'b'], ', ', Box.ItemOr['c'], ', ', Box.Item['d']);
  Box.Text := 'abc';
  Box.Text := nil;
  Box.Text := Box;
end.
