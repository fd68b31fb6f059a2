{$mode objfpc}{$objectchecks on}
uses
  SysUtils;
type
  TAnimal = class
    procedure Speak; virtual;
  end;
  TDog = class(TAnimal);
  PShape = ^TShape;
  TShape = object
    constructor Init(Trouble: Integer);
    destructor Done; virtual;
  end;

procedure TAnimal.Speak;
begin
end;

procedure Fail;
begin
  WriteLn('hidden by the keyword');
end;

constructor TShape.Init(Trouble: Integer);
begin
  if Trouble = 1 then
    Fail;
  if Trouble = 2 then
    Abort;
end;

destructor TShape.Done;
begin
  Write('done ');
end;

procedure Replace(var Dog: TDog);
begin
  Dog := TDog.Create;
end;

var
  Animal: TAnimal;
  Shape: TShape;
  Made: PShape;
  Step: Integer;
begin
  for Step := 1 to 6 do
    try
      case Step of
        1: Animal.Speak;
        2: TDog(Pointer(TAnimal.Create)).Speak;
        3: Replace(TDog(Animal));
        4: WriteLn(not Shape.Init(1));
        5: Shape.Done;
        6: New(Made, Init(2));
      end;
      WriteLn('fine');
    except
      WriteLn(ExceptObject.ClassName);
    end;
end.
