{ Reflection lists ancestors first, and an override once, in its ancestor's place. }
program listing_methods;
{$mode objfpc}{$H+}

uses
  Reflection;

type
{$M+}
  TTop = class
    procedure Alpha; virtual;
    procedure Beta;
  end;
  TMiddle = class(TTop)
  end;
  TBottom = class(TMiddle)
    procedure Gamma;
    procedure ALPHA; override;
  end;

procedure TTop.Alpha; begin WriteLn('top alpha'); end;
procedure TTop.Beta; begin WriteLn('beta in ', ClassName); end;
procedure TBottom.Gamma; begin WriteLn('gamma'); end;
procedure TBottom.ALPHA; begin WriteLn('bottom alpha'); end;

var
  Item: TObject;
  Index: Integer;
begin
  Item := TBottom.Create;
  WriteLn(GetRttiClassName(GetClassRtti(Item)), ' ', GetClassRtti(TMiddle) = TypeInfo(TMiddle));
  WriteLn(PublishedMethodCount(TObject), PublishedMethodCount(TMiddle), PublishedMethodCount(Item));
  for Index := 0 to PublishedMethodCount(Item) - 1 do
  begin
    Write(PublishedMethodName(Item, Index), ': ');
    BindPublishedMethod(Item, PublishedMethodName(Item, Index))();
  end;
  WriteLn(PublishedMethodAddress(TBottom, 0) = CodePointer(@TBottom.ALPHA));
  WriteLn('[', PublishedMethodName(Item, -1), PublishedMethodName(Item, 3), '] ', PublishedMethodAddress(Item, 3) = nil);
  WriteLn(Assigned(BindPublishedMethod(Item, 'Delta')), ' ', Assigned(BindPublishedMethod(nil, 'Beta')));
  Item.Free;
end.
