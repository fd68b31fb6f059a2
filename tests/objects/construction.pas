{ A class reference allocates its dynamic class, zeroed, and runs its virtual constructor. }
program construction;
{$mode objfpc}{$H+}

type
  TShape = class
    Sides: Integer;
    Name: string;
    constructor Create(const AName: string; ASides: Integer); virtual;
    destructor Destroy; override;
    class function NewInstance: TObject; override;
    procedure FreeInstance; override;
    procedure AfterConstruction; override;
    procedure BeforeDestruction; override;
    class function Kind: string; virtual;
  end;
  TShapeClass = class of TShape;

  TSquare = class(TShape)
    Spare: array[1..40] of Byte;
    constructor Create(const AName: string; ASides: Integer); override;
    class function Kind: string; override;
  end;

  TBroken = class(TShape)
    constructor Create(const AName: string; ASides: Integer); override;
  end;

constructor TShape.Create(const AName: string; ASides: Integer);
begin
  WriteLn('create ', ClassName, ' from [', Name, '] ', Sides);
  Name := AName;
  Sides := ASides;
end;

destructor TShape.Destroy; begin WriteLn('destroy ', Name); end;
class function TShape.NewInstance: TObject; begin WriteLn('allocate ', Kind); Result := inherited; end;
procedure TShape.FreeInstance; begin WriteLn('free'); inherited; end;
procedure TShape.AfterConstruction; begin WriteLn('after'); end;
procedure TShape.BeforeDestruction; begin WriteLn('before'); end;
class function TShape.Kind: string; begin Result := 'shape'; end;
class function TSquare.Kind: string; begin Result := 'square'; end;

constructor TSquare.Create(const AName: string; ASides: Integer);
begin
  inherited Create(AName + '!', 4);
  WriteLn(IndexByte(Spare, SizeOf(Spare), 255));
  FillChar(Spare, SizeOf(Spare), 255);
end;

constructor TBroken.Create(const AName: string; ASides: Integer);
begin
  inherited;
  raise TObject.Create;
end;

const
  Kinds: array[0..3] of TShapeClass = (TShape, TSquare, TSquare, TBroken);
var
  Kind: TShapeClass;
  Shape: TShape;
begin
  for Kind in Kinds do
    try
      Shape := Kind.Create(Kind.Kind, 3);
      WriteLn(Shape.Name, ' ', Shape.Sides, ' ', Shape is TSquare, ' ', Shape.QualifiedClassName);
      Shape.Free;
    except
      WriteLn('failed');
    end;
  Kinds[1].Create('discarded', 0);
end.
