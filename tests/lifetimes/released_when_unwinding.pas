{ Parameters, locals and temporaries are released when a raise passes, and so is an instance
  whose constructor raises. }
{$mode objfpc}{$H+}
type
  TNoisy = class(TInterfacedObject)
    Name: string;
    constructor Create(const AName: string);
    destructor Destroy; override;
  end;
  THolder = record
    Plain: LongInt;
    Items: array[0..1] of IUnknown;
  end;

constructor TNoisy.Create(const AName: string);
begin
  Name := AName;
  if Name = 'broken' then
    raise TObject.Create;
end;

destructor TNoisy.Destroy;
begin
  WriteLn('destroyed ', Name);
end;

function Make(const Name: string): IUnknown;
begin
  Result := TNoisy.Create(Name);
end;

procedure WithParameter(Item: IUnknown);
begin
  raise TObject.Create;
end;

procedure WithRecord;
var
  Holder: THolder;
begin
  Holder.Items[1] := TNoisy.Create('field');
  raise TObject.Create;
end;

procedure WithTemporary;
begin
  Make('temporary');
  WriteLn('discarded');
  TNoisy.Create('broken');
end;

procedure WithOpenArray(Items: array of IUnknown);
begin
  Items[0] := TNoisy.Create('element');
  raise TObject.Create;
end;

var
  Step: LongInt;
begin
  for Step := 1 to 4 do
    try
      case Step of
        1: WithParameter(TNoisy.Create('parameter'));
        2: WithRecord;
        3: WithTemporary;
        4: WithOpenArray([nil]);
      end;
    except
      WriteLn('handled ', Step);
    end;
end.
