{ %OPT=--compact-classes }
{ Containers that never compare objects through TObject work with compact classes. }
program containers;
{$mode delphi}

uses
  SysUtils, Generics.Collections;

type
  TDevice = class
    Pin: Integer;
  end;

var
  Readings: TList<Integer>;
  Devices: TObjectDictionary<string, TDevice>;
  Reading: Integer;
begin
  Readings := TList<Integer>.Create;
  Readings.AddRange([30, 10, 20]);
  Readings.Sort;
  for Reading in Readings do
    WriteLn(Reading);
  Readings.Free;

  Devices := TObjectDictionary<string, TDevice>.Create([doOwnsValues]);
  Devices.Add('led', TDevice.Create);
  Devices['led'].Pin := 8;
  WriteLn(Devices['led'].Pin, ' ', Devices.ContainsKey('fan'));
  try
    WriteLn(Devices['fan'].Pin);
  except
    on E: Exception do WriteLn(E.ClassName);
  end;
  Devices.Free;
end.
