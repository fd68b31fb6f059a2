{$mode delphi}
uses TypInfo;

type
  TOuter = class
  type
    TInner = class end;
    TLevel = (Low, High);
  end;
  TEvent = function(Level: TOuter.TLevel): TOuter.TInner of object;

var
  Listed: string;
begin
  WriteLn(PTypeInfo(TypeInfo(TOuter.TInner)).Name, ' ', PTypeInfo(TypeInfo(TOuter.TLevel)).Name);
  WriteLn(TOuter.TInner.ClassName);
  SetString(Listed, @GetTypeData(TypeInfo(TEvent)).ParamList, 48);
  WriteLn(Pos(#5'Level'#6'TLevel', Listed) > 0, ' ', Pos(#6'TInner', Listed) > 0);
end.
