{$mode objfpc}{$coperators on}
type
  PShape = ^TShape;
  TShape = object
    Side: Integer;
    constructor Init;
    procedure Draw; virtual;
    function Table: Pointer; static;
    function Make(ASide: Integer): PShape; static;
  end;
  TSquare = object(TShape) end;
  TBase = class
    class function Title: string; virtual;
  end;
  TCopy = type TBase;

constructor TShape.Init;
begin
end;

procedure TShape.Draw;
begin
end;

function TShape.Table: Pointer;
begin
  Result := Self;
end;

function TShape.Make(ASide: Integer): PShape;
begin
  Write('made ');
  New(Result, Init);
  Result^.Side := ASide;
end;

class function TBase.Title: string;
begin
  Result := ClassName;
end;

var
  Square: TSquare;
  Kind: TClass;
begin
  Square.Init;
  WriteLn(Square.Table = TypeOf(TSquare), ' ', TShape.Table = TypeOf(TShape));
  WriteLn(Square.Make(3)^.Side);
  Square.Make(1)^.Side += 1;
  WriteLn(TCopy.ClassName, ' ', TCopy.ClassParent.ClassName, ' ', TBase.Create is TCopy);
  Kind := TCopy;
  WriteLn(TBase(Kind).Title);
end.
