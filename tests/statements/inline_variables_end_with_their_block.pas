program inline_variables_end_with_their_block;
{$mode delphi}

type
  TProc = reference to procedure;

  TTracer = class(TInterfacedObject)
    Name: string;
    constructor Create(const AName: string);
    destructor Destroy; override;
  end;

constructor TTracer.Create(const AName: string);
begin
  Name := AName;
end;

destructor TTracer.Destroy;
begin
  WriteLn(Name, ' ends');
  inherited;
end;

function Trace(const Name: string): IInterface;
begin
  Result := TTracer.Create(Name);
end;

procedure Use(const Item: IInterface);
begin
end;

function Leaves(How: Integer): Integer;
begin
  Result := 0;
  for var Round := 1 to 2 do
  begin
    var First := Trace('first');
    if How = 1 then Continue;
    var Second: IInterface := TTracer.Create('second');
    if How = 2 then Break;
    if How = 3 then Exit(Round);
    try
      var Third := Trace('third') as IInterface;
      if How = 4 then raise TObject.Create;
    except
      var Note := 'handled';
      WriteLn(Note);
      if Round = 2 then raise;
    end;
  end;
  WriteLn('after the loop');
end;

procedure StartsEmpty;
begin
  for var Round := 1 to 2 do
  begin
    var Text: string;
    var Items: TArray<Integer>;
    Write(Length(Text), Length(Items), ' ');
    Text := 'set';
    Items := [Round];
    Use(Trace('temporary'));
  end;
  WriteLn('done');
end;

procedure Hides;
var
  Name: Integer;
begin
  Name := 1;
  begin
    var Name := Name + 1;
    begin
      const Name = 'three';
      Write(Name, ' ');
    end;
    Write(Name, ' ');
  end;
  WriteLn(Name);
end;

begin
  for var How := 1 to 4 do
  try
    WriteLn('way ', How);
    Leaves(How);
  except
    WriteLn('outside');
  end;
  StartsEmpty;
  Hides;
  var Last := Trace('last');
  WriteLn('the end');
end.
