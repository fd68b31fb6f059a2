{ A tour of the object model: class references, virtual constructors, TObject's own virtual
  methods, interfaces and reflection. }
program object_model;
{$mode objfpc}{$H+}

uses
  Reflection;

type
  IDrawable = interface
    ['{6F1B2C54-3A0D-4E57-9B1E-52C7D0A4E901}']
    procedure Draw;
  end;

  {$M+}
  TShape = class(TInterfacedObject)
  protected
    FSize: Integer;
  public
    constructor Create(ASize: Integer); virtual;
    class function Corners: Integer; virtual;
    function ToString: string; override;
  published
    procedure Grow;
  end;
  {$M-}

  TShapeClass = class of TShape;

  TCircle = class(TShape)
  public
    constructor Create(ASize: Integer); override;
  end;

  TSquare = class(TShape, IDrawable)
  public
    class function Corners: Integer; override;
  published
    procedure Draw;
  end;

constructor TShape.Create(ASize: Integer);
begin
  FSize := ASize;
end;

class function TShape.Corners: Integer;
begin
  Result := 0;
end;

function TShape.ToString: string;
begin
  WriteStr(Result, ClassName, ' of size ', FSize, ' with ', Corners, ' corners');
end;

procedure TShape.Grow;
begin
  Inc(FSize);
end;

{ A circle is given its radius. }
constructor TCircle.Create(ASize: Integer);
begin
  inherited Create(2 * ASize);
end;

class function TSquare.Corners: Integer;
begin
  Result := 4;
end;

procedure TSquare.Draw;
var
  Row: Integer;
begin
  for Row := 1 to FSize do
    WriteLn('    ', StringOfChar('#', 2 * FSize));
end;

procedure Present(Kind: TShapeClass);
var
  Shape: TObject;
  Owner: IInterface;
  Drawable: IDrawable;
  Index: Integer;
begin
  { The class reference decides what is allocated, and which constructor runs. }
  Shape := Kind.Create(2);
  Owner := TShape(Shape);
  WriteLn(Shape.ToString);

  for Index := 0 to PublishedMethodCount(Shape) - 1 do
    WriteLn('  publishes ', PublishedMethodName(Shape, Index));

  BindPublishedMethod(Shape, 'grow')();
  WriteLn('  after a call by name: ', Shape.ToString);

  if Shape.GetInterface(IDrawable, Drawable) then
    Drawable.Draw;
end;

begin
  Present(TCircle);
  Present(TSquare);
end.
