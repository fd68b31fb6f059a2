{$mode objfpc}
type
  TPart = class
    constructor Create(Fails: Boolean);
    destructor Destroy; override;
    procedure AfterConstruction; override;
  end;
constructor TPart.Create(Fails: Boolean);
begin
  if Fails then
    raise TObject.Create;
end;
destructor TPart.Destroy; begin WriteLn('destroyed') end;
procedure TPart.AfterConstruction; begin WriteLn('constructed') end;
var
  Part: TPart;
begin
  Part := TPart.Create(False);
  Part.Create(False);
  try
    Part.Create(True);
  except
    WriteLn('caught');
  end;
end.
