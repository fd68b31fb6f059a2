{ Small types, routines named without @, and objects. }
{$mode tp}
program turbo_pascal;
type
  TSuit = (Clubs, Hearts);
  TStep = function(Value: Integer): Integer;
  PShape = ^TShape;
  TShape = object
    constructor Init;
    function Sides: Integer; virtual;
    destructor Done; virtual;
  end;
  PSquare = ^TSquare;
  TSquare = object(TShape)
    function Sides: Integer; virtual;
  end;

constructor TShape.Init;
begin
end;

function TShape.Sides: Integer;
begin
  Sides := 0;
end;

destructor TShape.Done;
begin
  WriteLn('done with ', Sides);
end;

function TSquare.Sides: Integer;
begin
  Sides := 4;
end;

function Twice(Value: Integer): Integer; far;
begin
  Twice := 2 * Value;
end;

procedure Negate(var Value: Integer);
begin
  Value := -Value;
end;

const
  Calls: Integer = 0;
var
  Step: TStep;
  Shape: PShape;
  Bits: Word;
  Line: string;
begin
  WriteLn(SizeOf(Integer), ' ', SizeOf(TSuit), ' ', SizeOf(Line));
  Step := Twice;
  Inc(Calls);
  WriteLn(Step(21), ' ', @Step = @Twice, ' ', Calls);
  Bits := 1;
  Negate(Bits);
  Line := 'abcdef';
  Line[0] := #3;
  WriteLn(Bits, ' ', Line);
  Shape := New(PSquare, Init);
  Dispose(Shape, Done);
end.
