{ The methods that are only there for descendants to call or override. }
program protected_methods;
{$mode objfpc}{$H+}

uses
  SysUtils, Types, Classes, Showing;

type
  { A class of this program opens its ancestors' protected parts to it. }
  TOpenFPList = class(TFPList);
  TOpenList = class(TList);
  TOpenItem = class(TCollectionItem);
  TOpenCollection = class(TCollection);
  TOpenStrings = class(TStringList);
  TOpenProxy = class(TProxyStream);
  TOpenHandle = class(THandleStream);
  TOpenComponent = class(TComponent);
  TOpenLink = class(TBasicActionLink);
  TOpenModule = class(TDataModule);

resourcestring
  Numbered = 'number %d';

var
  Owned: array of TObject;

generic function Kept<T>(Instance: T): T;
begin
  Insert(TObject(Instance), Owned, 0);
  Result := Instance;
end;

procedure TryLists;
var
  Items: TOpenCollection;
  Strings: TOpenStrings;
begin
  specialize Kept<TOpenList>(TOpenList.Create).Grow;
  try
    specialize Kept<TOpenFPList>(TOpenFPList.Create).RaiseIndexError(3);
  except
    ShowFailure;
  end;
  Items := specialize Kept<TOpenCollection>(TOpenCollection.Create(TOpenItem));
  Show('collection', [TOpenItem(Items.Add).GetOwner, Items.GetAttrCount, Items.GetAttr(0), Items.GetItemAttr(0, 0)]);
  Strings := specialize Kept<TOpenStrings>(TOpenStrings.Create);
  Strings.CommaText := 'a,b';
  Strings.ExchangeItems(0, 1);
  Show('strings', [Strings.CommaText, Strings.CompareStrings('a', 'A')]);
  try
    Strings.Error(@Numbered, 4);
  except
    ShowFailure;
  end;
end;

procedure TryStreams;
begin
  Show('proxy', [specialize Kept<TOpenProxy>(TOpenProxy.Create(nil)).GetIStream = nil]);
  try
    specialize Kept<TOpenHandle>(TOpenHandle.Create(feInvalidHandle)).SetSize(LongInt(0));
  except
    ShowFailure;
  end;
  specialize Kept<TAbstractObjectWriter>(TAbstractObjectWriter.Create).FlushBuffer;
  Show('clone', [specialize Kept<TEncoding>(TEncoding.Create).Clone]);
end;

procedure TryComponents;
var
  Part: TOpenComponent;
  Link: TOpenLink;
  Count: Integer;
begin
  Part := specialize Kept<TOpenComponent>(TOpenComponent.Create(nil));
  Part.Loading;
  Part.SetAncestor(True);
  Part.SetDesignInstance(True);
  Part.SetInline(True);
  Part.Updating;
  Show('state', [Integer(Part.ComponentState), Part.GetOwner]);
  Part.Updated;
  Part.PaletteCreated;
  Part.SetChildOrder(nil, 0);
  Part.UpdateRegistry(False, '', '');
  Show('dispatch', [Integer(Part.ComponentState), Part.GetTypeInfoCount(Count), Part.GetTypeInfo(0, 0, Count),
    Part.GetIDsOfNames(GUID_NULL, nil, 0, 0, nil), Part.Invoke(0, GUID_NULL, 0, 0, Count, nil, nil, nil)]);
  Link := specialize Kept<TOpenLink>(TOpenLink.Create(nil));
  Link.Change;
  Show('handled', [Link.IsOnExecuteLinked,
    specialize Kept<TOpenModule>(TOpenModule.CreateNew(nil)).HandleCreateException]);
end;

var
  Instance: TObject;
begin
  TryLists;
  TryStreams;
  TryComponents;
  for Instance in Owned do
    Instance.Free;
end.
