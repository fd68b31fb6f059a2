{ Each of these closures outlives its routine or its block by another way. None may lie on the stack. }
program escaping;
{$mode delphi}

type
  TReading = reference to function: Integer;
  TSink = reference to procedure(const Reading: TReading);
  TKeeper = class
    Value: Integer;
    function Read: Integer;
    procedure Take(const Reading: TReading); virtual;
  end;

var
  Kept: TArray<TReading>;

procedure Store(const Reading: TReading); begin Kept := Kept + [Reading]; end;
procedure PassOn(Reading: TReading); begin var Copy := TReading(Reading); Store(Copy); end;
procedure ByVariable(var Reading: TReading); begin Store(Reading); end;
procedure AsUntyped(const Reading); begin Store(TReading(Reading)); end;
procedure AsPointer(Reading: Pointer); begin Store(TReading(Reading)); end;
function Echo(const Reading: TReading): TReading; begin Result := Reading; end;
procedure Wrap(const Reading: TReading); begin Store(function: Integer begin Result := Reading(); end); end;
function TKeeper.Read: Integer; begin Result := Value; end;
procedure TKeeper.Take(const Reading: TReading); begin Store(Reading); end;

procedure Direct(N: Integer); begin PassOn(function: Integer begin Result := N; end); end;
procedure Echoed(N: Integer); begin Store(Echo(function: Integer begin Result := N; end)); end;
procedure Wrapped(N: Integer); begin Wrap(function: Integer begin Result := N; end); end;
procedure Virtually(N: Integer; Keeper: TKeeper); begin Keeper.Take(function: Integer begin Result := N; end); end;
procedure Sunk(N: Integer; Sink: TSink); begin Sink(function: Integer begin Result := N; end); end;

procedure Lent(N: Integer);
var
  Reading: TReading;
begin
  Reading := function: Integer begin Result := N; end;
  case N of
    6: ByVariable(Reading);
    7: AsUntyped(Reading);
    8: AsPointer(PPointer(@Reading)^);
  end;
end;

procedure FromWithin(N: Integer);
begin
  TSink(procedure(const Unused: TReading)
    begin
      var Own := 0;
      Store(function: Integer begin Result := N + Own; end);
    end)(nil);
end;

procedure ToOuterRoutine;
var
  Reading: TReading;

  procedure Make(N: Integer);
  begin
    Reading := function: Integer begin Result := N; end;
  end;

begin
  Make(10);
  Direct(11);
  WriteLn(Reading());
end;

procedure ToOuterBlock(Keepers: TArray<TKeeper>);
var
  First, Bound: TReading;
begin
  for var I := 0 to 1 do
  begin
    var Own := I + 12;
    var Reading: TReading := function: Integer begin Result := Own; end;
    var Method: TReading := Keepers[I].Read;
    if I = 0 then
    begin
      First := Reading;
      Bound := Method;
    end;
  end;
  WriteLn(First(), ' ', Bound());
end;

begin
  var Keepers := [TKeeper.Create, TKeeper.Create];
  Keepers[0].Value := 20;
  Direct(1);
  Echoed(2);
  Wrapped(3);
  Virtually(4, Keepers[0]);
  Sunk(5, Store);
  for var N := 6 to 8 do
    Lent(N);
  FromWithin(9);
  ToOuterRoutine;
  ToOuterBlock(Keepers);
  for var Reading in Kept do
    Write(Reading(), ' ');
  WriteLn;
  for var Keeper in Keepers do
    Keeper.Free;
end.
