{ An interpreter, or a stream of Turbo Vision, calls constructors and destructors through their
  addresses. The argument after Self says how much they do. }
{$mode delphi}

type
  TThing = class
    Value: Integer;
    constructor Create(AValue: Integer); virtual;
    destructor Destroy; override;
    procedure AfterConstruction; override;
    procedure BeforeDestruction; override;
    procedure FreeInstance; override;
  end;

  PShape = ^TShape;
  TShape = object
    Sides: Integer;
    constructor Init(ASides: Integer);
    destructor Done; virtual;
  end;

  TConstructor = function(Self: Pointer; Mode: PtrInt; Value: Integer): Pointer;
  TDestructor = procedure(Self: Pointer; Mode: PtrInt);

constructor TThing.Create(AValue: Integer);
begin
  Value := AValue;
  Write('create ');
end;

destructor TThing.Destroy;
begin
  Write('destroy ');
end;

procedure TThing.AfterConstruction;
begin
  Write('after ');
end;

procedure TThing.BeforeDestruction;
begin
  Write('before ');
end;

procedure TThing.FreeInstance;
begin
  Write('free ');
  inherited;
end;

constructor TShape.Init(ASides: Integer);
begin
  if ASides < 3 then
    Fail;
  Sides := ASides;
end;

destructor TShape.Done;
begin
  Write('done ');
end;

var
  Thing: TThing;
  Shape: PShape;
  Code: Pointer;
  Mode: PtrInt;
begin
  Code := @TThing.Create;
  for Mode := -1 to 1 do
  begin
    Thing := TConstructor(Code)(TThing, 1, 42);
    Write(Thing.Value, ' ');
    if Mode < 1 then
      TConstructor(Code)(Thing, Mode, 43);
    TDestructor(PVmt(TThing)^.vDestroy)(Thing, Mode);
    WriteLn;
  end;

  Code := @TShape.Init;
  WriteLn(TConstructor(Code)(nil, PtrInt(TypeOf(TShape)), 2) = nil);
  Shape := TConstructor(Code)(nil, PtrInt(TypeOf(TShape)), 4);
  WriteLn(Shape^.Sides, ' ', TypeOf(Shape^) = TypeOf(TShape));
  Code := @TShape.Done;
  TDestructor(Code)(Shape, -1);
  WriteLn;
end.
