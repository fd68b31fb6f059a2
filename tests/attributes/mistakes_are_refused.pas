{$mode objfpc}
{$modeswitch prefixedattributes}

var
  Changing: Integer;

type
  SizeAttribute = class(TCustomAttribute)
    constructor Create(Size: Integer);
  end;
  Bare = class(TCustomAttribute);

  [Missing(1)] TA = record end; { error: unknown identifier `Missing` }
  [TObject] TB = record end; { error: a descendant of `TCustomAttribute` }
  [Size] TC = record end; { error: wrong number of arguments }
  [Size(Changing)] TD = record end; { error: must be a constant }
  [Bare] TE = record end; { error: must declare its constructor }
  [Size(1)] TF = Integer; { error: another name for a type }
  TG = class
    [Result: Size(1)] Field: Integer; { error: only a function has a result }
    [Size(1)] { error: no declaration follows }
  end;
  TH = record
    [Weak] Many: array of IUnknown; { error: an array always counts }
  end;

constructor SizeAttribute.Create(Size: Integer);
begin
end;

procedure Take([Unsafe] Item: IUnknown); { error: a parameter always counts }
begin
end;

[Result: Unsafe] function Give: IUnknown; { error: result always counts }
begin
end;

procedure Fill(out Item: IUnknown);
begin
end;

var
  [Weak] Loose: IUnknown;
begin
  Fill(Loose); { error: can only be read or assigned }
end.
