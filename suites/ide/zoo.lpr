{ What the tests run under Lazarus's debugger. They find lines by their comments. }
program zoo;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes;

type
  TDiet = (Grass, Fish, Meat);
  TMeal = record
    Food: string;
    Portions: array of Integer;
  end;

  IFed = interface
    function Feed(const Amounts: array of Integer; var Total: Integer): Integer;
  end;

  TAnimal = class(TInterfacedObject)
  private
    FName: string;
    FMeal: TMeal;
  public
    property Name: string read FName;
    property Food: string read FMeal.Food;
  end;

  TLion = class(TAnimal, IFed)
    Teeth: Integer;
    function Feed(const Amounts: array of Integer; var Total: Integer): Integer;
    procedure Roar(Sender: TObject);
  end;

  EEscape = class(Exception);

var
  Visitors: Integer = 7;

threadvar
  Keepers: Integer;

function TLion.Feed(const Amounts: array of Integer; var Total: Integer): Integer;

  procedure Chew;
  begin
    Inc(Total, Teeth); // chewing
  end;

begin // entering
  Result := Amounts[0] + Amounts[1]; // adding
  Chew; // feeding
end; // fed

procedure TLion.Roar(Sender: TObject);
begin
  raise EEscape.Create(Name + ' is out'); // raising
end;

procedure Watch(Lion: TLion);
var
  Names: TStringList;
begin
  Names := TStringList.Create; // watching
  try
    Names.OnChange := @Lion.Roar; // listening
    try
      Names.Add('Leo'); // changing
    finally
      Inc(Visitors); // counting
    end;
  except
    on Escape: EEscape do
      Visitors := 0; // handling
  end;
  Names.Free; // freeing
end;

procedure Visit;
var
  Motto: UnicodeString = 'Roam';
  Code: string[8] = 'Z1';
  Diets: set of TDiet = [Grass, Meat];
  Diet: TDiet = Fish;
  Gates: set of 1..20 = [2, 17];
  Sign: array[1..2] of Char = 'ab';
  Flags: bitpacked record Open: Boolean; Level: 0..7 end;
  Grid: array of array of Integer;
  None: array of Integer;
  Meals: array of TMeal;
  Lion: TLion;
  Animal: TAnimal;
  Fed: IFed;
  Alarm: TNotifyEvent;
  Total, Round: Integer;
begin
  Flags.Open := True;
  Flags.Level := 5;
  Grid := [[1], [2, 3]];
  Keepers := 3;
  Lion := TLion.Create;
  Lion.FName := 'Leo';
  Lion.FMeal.Food := 'zebra';
  Lion.FMeal.Portions := [4, 5];
  Lion.Teeth := 30;
  Meals := [Lion.FMeal];
  Animal := Lion;
  Fed := Lion;
  Alarm := @Lion.Roar;
  Total := 10;
  Lion.Feed([1, 2], Total); // calling
  for Round := 1 to 2 do // looping
    Animal.FName := Animal.Name + IntToStr(Round div Total); // renaming
  Fed.Feed([3, 4], Total); // dispatching
  Watch(Lion); // leaving
end;

begin
  Visit; // visiting
end.
