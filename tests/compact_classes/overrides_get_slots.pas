{ %OPT=--compact-classes }
{ An override of a dropped root method dispatches in its own hierarchy, through interfaces too. }
program overrides_get_slots;
{$mode objfpc}{$H+}

type
  INamed = interface
    function ToString: string;
  end;

  TPin = class(TInterfacedObject, INamed)
    function ToString: string; override;
    function Equals(Other: TObject): Boolean; override;
    destructor Destroy; override;
  end;

  TLed = class(TPin)
    function GetHashCode: PtrInt; override;
    function ToString: string; override;
  end;

function TPin.ToString: string; begin Result := 'pin ' + inherited ToString; end;
function TPin.Equals(Other: TObject): Boolean; begin Result := Other is TPin; end;
destructor TPin.Destroy; begin WriteLn('destroyed ', ToString); inherited; end;
function TLed.GetHashCode: PtrInt; begin Result := 8; end;
function TLed.ToString: string; begin Result := 'led ' + inherited ToString; end;

var
  Pin: TPin;
  Named: INamed;
  Bound: function: string of object;
  Anything: TObject;
begin
  Pin := TLed.Create;
  Named := Pin;
  Bound := @Pin.ToString;
  Anything := TPin.Create;
  WriteLn(Pin.ToString, ', ', Named.ToString, ', ', Bound());
  WriteLn(Pin.Equals(Anything), ' ', TLed(Pin).GetHashCode);
  Anything.Free;
end.
