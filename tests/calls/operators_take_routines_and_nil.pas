{ A declared operator gets its operand as written, and conversions are ranked as fpc ranks them. }
{$mode delphi}
type
  THandler = procedure(Value: Integer);
  TLetters = array[0..1] of Char;
  TEvents = record
    Count: Integer;
    class operator Add(const Events: TEvents; Handler: THandler): TEvents;
    class operator Add(const Events: TEvents; const Name: ShortString): TEvents;
    class operator Add(const Events: TEvents; const Name: UTF8String): TEvents;
    class operator Implicit(const Names: array of string): TEvents;
    class operator Implicit(const Items: array of const): TEvents;
  end;

class operator TEvents.Add(const Events: TEvents; Handler: THandler): TEvents;
begin
  WriteLn('handler ', Assigned(Handler));
  Result := Events;
end;

class operator TEvents.Add(const Events: TEvents; const Name: ShortString): TEvents;
begin
  WriteLn('short ', Name);
  Result := Events;
end;

class operator TEvents.Add(const Events: TEvents; const Name: UTF8String): TEvents;
begin
  WriteLn('long ', Name);
  Result := Events;
end;

class operator TEvents.Implicit(const Names: array of string): TEvents;
begin
  WriteLn('names');
  Result.Count := Length(Names);
end;

class operator TEvents.Implicit(const Items: array of const): TEvents;
begin
  WriteLn('items');
  Result.Count := Length(Items);
end;

procedure Ignore(Value: Integer);
begin
end;

var
  Events: TEvents;
  Letters: TLetters = 'ab';
begin
  Events := ['a'];
  Events := Events + Ignore;
  Events := Events + nil;
  Events := Events + Letters;
end.
