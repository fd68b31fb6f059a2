{ What a closure captures lasts until the closure and the routine are both done with it. }
program lifetimes;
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

type
  IGreeter = interface
    procedure Greet;
  end;

  TGreeter = class(TTracer, IGreeter)
    procedure Greet;
  end;

procedure TGreeter.Greet;
begin
  WriteLn('hello from ', Name);
end;

procedure Keep(Held: IInterface; out Action: TProc);
var
  Unnamed: IInterface;
begin
  Unnamed := Trace('not captured');
  Action := procedure begin WriteLn(Held <> nil); end;
end;

procedure Outlives;
var
  Action: TProc;
begin
  begin
    var Held := Trace('captured');
    Keep(Held, Action);
  end;
  Action();
  Action := nil;
  WriteLn('released');
end;

procedure OnlyWhatIsNeeded(out Action: TProc);
begin
  var Outer := Trace('outer');
  var Made: TProc;
  var Maker := procedure
    begin
      var Inner := Trace('inner');
      WriteLn(Outer <> nil);
      Made := procedure begin WriteLn(Inner <> nil); end;
    end;
  Maker();
  Action := Made;
end;

procedure BindsInterface;
begin
  var Greeter: IGreeter := TGreeter.Create('greeter');
  var Action: TProc := Greeter.Greet;
  Greeter := nil;
  Action();
  Action := nil;
  WriteLn('unbound');
end;

procedure Raises;
var
  Held: IInterface;
begin
  Held := Trace('unwound');
  TProc(procedure begin if Held <> nil then raise TObject.Create; end)();
end;

procedure CallEachOther;
begin
  var Held := Trace('mutual');
  var Helper: TProc := procedure begin WriteLn(Held <> nil); end;
  var Work: TProc := procedure begin Helper(); end;
  Work();
end;

procedure Main;
var
  Action: TProc;
begin
  Outlives;
  OnlyWhatIsNeeded(Action);
  Action();
  Action := nil;
  BindsInterface;
  CallEachOther;
  try
    Raises;
  except
    WriteLn('caught');
  end;
end;

begin
  var Before := GetFPCHeapStatus.CurrHeapUsed;
  Main;
  WriteLn('leaked ', GetFPCHeapStatus.CurrHeapUsed - Before);
end.
