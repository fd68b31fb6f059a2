{ %OPT=--compact-classes }
{ Root methods that are overridden and called inside one hierarchy need no root slot. }
program own_hierarchy;
{$mode objfpc}{$H+}

type
  TSensor = class
    function ToString: ansistring; override;
    destructor Destroy; override;
  end;

  TThermometer = class(TSensor)
    function ToString: ansistring; override;
  end;

function TSensor.ToString: ansistring;
begin
  Result := 'sensor';
end;

destructor TSensor.Destroy;
begin
  WriteLn('released ', ToString);
  inherited;
end;

function TThermometer.ToString: ansistring;
begin
  Result := 'thermal ' + inherited ToString;
end;

var
  Sensor: TSensor;
  Anything: TObject;
begin
  Sensor := TThermometer.Create;
  WriteLn(Sensor.ToString);
  Anything := Sensor;
  WriteLn(Anything.ClassName, ' ', Anything is TSensor);
  Anything.Free;
end.
