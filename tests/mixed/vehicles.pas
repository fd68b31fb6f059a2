{ The classes that python_extends_pascal.py extends. }
unit Vehicles;

{$mode objfpc}{$H+}

interface

type
  EStalled = class
    Speed: Integer;
  end;

  TGear = (Low, High);

  TVehicle = class
  private
    FWheels: Byte;
  public
    Gear: TGear;
    constructor Create(AWheels: Byte); virtual;
    function Sound: string; virtual;
    procedure Drive(Speed: Integer);
    property Wheels: Byte read FWheels;
  end;

  TVehicleClass = class of TVehicle;

{ Makes one, drives it and frees it. }
procedure TestDrive(Kind: TVehicleClass);

implementation

constructor TVehicle.Create(AWheels: Byte);
begin
  FWheels := AWheels;
end;

function TVehicle.Sound: string;
begin
  Result := 'hum';
end;

procedure TVehicle.Drive(Speed: Integer);
var
  Error: EStalled;
begin
  if Speed < 5 then
  begin
    Error := EStalled.Create;
    Error.Speed := Speed;
    raise Error;
  end;
  WriteLn(ClassName, ' on ', Wheels, ' wheels: ', Sound);
end;

procedure TestDrive(Kind: TVehicleClass);
var
  Vehicle: TVehicle;
begin
  Vehicle := Kind.Create(4);
  try
    Vehicle.Drive(50);
  finally
    Vehicle.Free;
  end;
end;

end.
