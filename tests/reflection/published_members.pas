{ Own and inherited published members are found in any letter case, and no others. }
program published_members;
{$mode objfpc}{$H+}

type
  TAdder = function(Amount: Integer): Integer of object;
{$M+}
  TBase = class
  private
    Secret: TBase;
    Total: Integer;
    procedure Hidden;
  published
    Left, RightHand: TBase;
    function Add(Amount: Integer): Integer;
  end;

  TChild = class(TBase)
    Own: TChild;
    procedure Reset;
  end;

procedure TBase.Hidden; begin Secret := nil; end;
function TBase.Add(Amount: Integer): Integer; begin Inc(Total, Amount); Result := Total; end;
procedure TChild.Reset; begin Hidden; end;

var
  Item: TChild;
  Method: TMethod;
begin
  Item := TChild.Create;
  WriteLn(Item.FieldAddress('RIGHThand') = @Item.RightHand, ' ', Item.FieldAddress('own') = @Item.Own);
  WriteLn(Item.FieldAddress('Secret') = nil, ' ', Item.FieldAddress('') = nil, ' ', Item.MethodAddress('Hidden') = nil);
  WriteLn(Item.MethodName(@TChild.Reset), ' [', TBase.MethodName(@TChild.Reset), '] [', Item.MethodName(nil), ']');
  Method.Code := Item.MethodAddress('aDD');
  Method.Data := Item;
  TAdder(Method)(2);
  WriteLn(TAdder(Method)(3));
  Item.Free;
end.
