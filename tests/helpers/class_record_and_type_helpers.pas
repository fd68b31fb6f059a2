{ The last helper in scope extends a type, and reaches earlier ones only by inheriting them. }
{$mode objfpc}{$H+}{$modeswitch advancedrecords}{$modeswitch typehelpers}
type
  TAnimal = class
    function Name: string; virtual;
  end;
  TDog = class(TAnimal)
    function Name: string; override;
  end;
  TGreeter = class helper for TAnimal
    function Greeting: string;
    class function Kind: string;
  end;
  TLoudGreeter = class helper(TGreeter) for TAnimal
    function Greeting: string;
  end;
  TSpot = record
    X, Y: Integer;
  end;
  TSpotHelper = record helper for TSpot
    constructor At(AX, AY: Integer);
    procedure Flip;
    function GetSum: Integer;
    property Sum: Integer read GetSum;
  end;
  TCounting = type helper for LongInt
    const Dozen = 12;
    procedure Grow;
  end;
  TQuoting = type helper for string
    function Quoted: string;
  end;

function TAnimal.Name: string;
begin
  Result := 'animal';
end;

function TDog.Name: string;
begin
  Result := 'dog';
end;

function TGreeter.Greeting: string;
begin
  Result := 'hello, ' + Name;
end;

class function TGreeter.Kind: string;
begin
  Result := ClassName;
end;

function TLoudGreeter.Greeting: string;
begin
  Result := inherited Greeting + '!';
end;

constructor TSpotHelper.At(AX, AY: Integer);
begin
  X := AX;
  Y := AY;
end;

procedure TSpotHelper.Flip;
begin
  Self := TSpot.At(Y, X);
end;

function TSpotHelper.GetSum: Integer;
begin
  Result := X + Y;
end;

procedure TCounting.Grow;
begin
  Inc(Self, Dozen);
end;

function TQuoting.Quoted: string;
begin
  Result := '<' + Self + '>';
end;

var
  Pet: TAnimal;
  Spot: TSpot;
  Count: LongInt = 1;
begin
  Pet := TDog.Create;
  WriteLn(Pet.Greeting, ' ', Pet.Kind, ' ', TAnimal.Kind);
  Pet.Free;
  Spot := TSpot.At(3, 4);
  with Spot do
    Flip;
  WriteLn(Spot.X, ' ', Spot.Sum);
  Count.Grow;
  WriteLn(Count, ' ', LongInt.Dozen, ' ', 'text'.Quoted.Quoted);
end.
