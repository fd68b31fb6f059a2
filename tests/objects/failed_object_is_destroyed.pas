{ An object whose constructor raises gets its destructor, wherever it lies. Inherited fields go first. }
{$mode objfpc}{$H+}
type
  TNamed = class(TInterfacedObject)
    Name: string;
    constructor Create(const AName: string);
    destructor Destroy; override;
  end;

  TBase = object
    First: IUnknown;
    constructor Init(Fails: Boolean);
    destructor Done; virtual;
  end;

  TChild = object(TBase)
    Second: IUnknown;
  end;

constructor TNamed.Create(const AName: string);
begin
  Name := AName;
end;

destructor TNamed.Destroy;
begin
  WriteLn(Name);
end;

constructor TBase.Init(Fails: Boolean);
begin
  if Fails then
    raise TObject.Create;
end;

destructor TBase.Done;
begin
  Write('done ');
end;

procedure Scoped;
var
  Child: TChild;
begin
  Child.Init(False);
  Child.First := TNamed.Create('first');
  Child.Second := TNamed.Create('second');
end;

var
  Fixed: TBase;
  Made: ^TBase;
begin
  try
    Fixed.Init(True);
  except
    WriteLn('variable');
  end;
  try
    New(Made, Init(True));
  except
    WriteLn('heap');
  end;
  Scoped;
end.
