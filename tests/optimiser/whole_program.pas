{ What the optimiser infers from the whole program must not change what the program does. }
program whole_program;

{$mode objfpc}{$H+}

type
  TShape = class
    Size: Integer;
    Title: string;
    constructor Create(ASize: Integer; const ATitle: string);
    function Area: Integer; virtual;
  end;

  TSquare = class(TShape)
    function Area: Integer; override;
  end;

  TAnnounced = class(TShape)
    procedure AfterConstruction; override;
  end;

  TRatio = class(TShape)
    constructor Create(Divisor: Integer);
    destructor Destroy; override;
  end;

  TChild = class(TRatio)
    constructor Create(Divisor: Integer);
  end;

  ICounter = interface
    function Next: Integer;
  end;

  TCounter = class(TInterfacedObject, ICounter)
    Count: Integer;
    function Next: Integer;
  end;

  TStep = function(Value: Integer): Integer;

  { Lets a pointer to one kind of routine pass for another. }
  TUnsignedStep = function(Value: LongWord): LongWord;

const
  Weights: array[0..2] of Integer = (1, 2, 3);
  Written: array[0..1] of Integer = (4, 5);

var
  Lent: Integer = 6;
  Borrower: PInteger = @Lent;

constructor TShape.Create(ASize: Integer; const ATitle: string);
begin
  inherited Create;
  Size := ASize;
  Title := ATitle;
end;

function TShape.Area: Integer;
begin
  Result := Size;
end;

function TSquare.Area: Integer;
begin
  Result := Size * Size;
end;

procedure TAnnounced.AfterConstruction;
begin
  WriteLn('made ', Title);
end;

constructor TRatio.Create(Divisor: Integer);
begin
  inherited Create(0, 'ratio');
  if Divisor = 0 then
    raise TObject.Create;
  Size := 100 div Divisor;
end;

destructor TRatio.Destroy;
begin
  WriteLn('destroyed ', ClassName);
end;

constructor TChild.Create(Divisor: Integer);
begin
  inherited Create(Divisor);
end;

function TCounter.Next: Integer;
begin
  Inc(Count);
  Result := Count;
end;

function Twice(Value: Integer): Integer;
begin
  Result := 2 * Value;
end;

function Successor(Value: Integer): Integer;
begin
  Result := Value + 1;
end;

function Tenfold(Value: LongWord): LongWord;
begin
  Result := 10 * Value;
end;

function PatchedArea(Shape: TShape): Integer;
begin
  Result := -Shape.Size;
end;

function Repeated(Step: TStep): Integer;
var
  I: Integer;
begin
  Result := 1;
  for I := 1 to 3 do
    Result := Step(Result);
end;

function TotalArea(const Shapes: array of TShape): Integer;
var
  Shape: TShape;
begin
  Result := 0;
  for Shape in Shapes do
    Inc(Result, Shape.Area);
end;

procedure CallThroughPointers;
var
  Table: array[0..SizeOf(TVmt) div SizeOf(Pointer)] of Pointer;
  Plain, Patched: TShape;
  Counter: ICounter;
  Foreign: TUnsignedStep;
  I: Integer;
begin
  Foreign := @Tenfold;
  WriteLn(Repeated(@Twice), ' ', Repeated(@Successor), ' ', Repeated(TStep(Foreign)));

  Plain := TShape.Create(3, 'plain');
  Patched := TSquare.Create(5, 'square');
  WriteLn(TotalArea([Plain, Patched]));
  Move(Pointer(TSquare)^, Table, SizeOf(Table));
  for I := 0 to High(Table) do
    if Table[I] = Pointer(@TSquare.Area) then
      Table[I] := @PatchedArea;
  PPointer(Patched)^ := @Table;
  WriteLn(TotalArea([Plain, Patched]));

  Counter := TCounter.Create;
  for I := 1 to 3 do
    Write(Counter.Next);
  WriteLn;
end;

procedure Construct;
begin
  TAnnounced.Create(1, 'one').Free;
  try
    TChild.Create(ParamCount);
  except
    WriteLn('raised');
  end;
end;

procedure ChangeVariables;
begin
  Written[ParamCount] := 40;
  Borrower^ := 60;
  WriteLn(Weights[ParamCount + 1], ' ', Written[0], ' ', Lent);
end;

begin
  CallThroughPointers;
  Construct;
  ChangeVariables;
end.
