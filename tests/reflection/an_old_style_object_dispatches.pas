{$mode delphi}
uses Reflection;

type
  TShape = object
    Size: Integer;
    constructor Init(ASize: Integer);
    function GetArea: Integer; virtual;
    procedure Show; virtual;
    property Area: Integer read GetArea;
  end;
  TSquare = object(TShape)
    function GetArea: Integer; virtual;
  end;

constructor TShape.Init(ASize: Integer);
begin
  Size := ASize;
end;

function TShape.GetArea: Integer;
begin
  Result := 0;
end;

procedure TShape.Show;
begin
  WriteLn('size ', Size);
end;

function TSquare.GetArea: Integer;
begin
  Result := Size * Size;
end;

var
  Square: TSquare;
begin
  Square.Init(3);
  WriteLn(ReflectType(TypeInfo(TShape)).Member('Area').GetInteger(@Square));
  TBoundMethod(ReflectType(TypeInfo(TSquare)).Member('Show').Bind(@Square))();
end.
