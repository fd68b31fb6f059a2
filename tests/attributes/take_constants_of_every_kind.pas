{$mode objfpc}{$H+}
{$modeswitch prefixedattributes}
uses Reflection;

type
  TDay = (Mon, Tue, Wed);
  TDays = set of TDay;

  Shows = class(TCustomAttribute)
    constructor Create(Day: TDay; Days: TDays; Rate: Double; Wide: UnicodeString);
    constructor Create(Kind: TClass; Info: Pointer; const Guid: TGuid);
    constructor Create(const Names: array of string);
    destructor Destroy; override;
  end;

  [Shows(Tue, [Mon, Wed], 1.5, 'wide')]
  [Shows(TSubject, TypeInfo(TDay), IUnknown)]
  [Shows(['one', 'two'])]
  TSubject = class
  end;

constructor Shows.Create(Day: TDay; Days: TDays; Rate: Double; Wide: UnicodeString);
begin
  WriteLn(Day, ' ', Days = [Mon, Wed], ' ', Rate:0:1, ' ', Length(Wide));
end;

constructor Shows.Create(Kind: TClass; Info: Pointer; const Guid: TGuid);
begin
  WriteLn(Kind.ClassName, ' ', ReflectType(Info).Name, ' ', Guid.D4[7]);
end;

constructor Shows.Create(const Names: array of string);
begin
  WriteLn(Length(Names), ' ', Names[1]);
end;

destructor Shows.Destroy;
begin
  WriteLn('freed');
end;

begin
  WriteLn('none is made yet');
  ReflectType(TSubject).Attributes;
  WriteLn('made once: ', Length(ReflectType(TSubject).Attributes));
end.
