{ The same class in either language has the same size, field offsets and slots. }
program TwinClasses;

{$mode objfpc}{$H+}

uses
  figures;

type
  TFigure = class
    Size: Int64;
    Scale: Double;
    Caption: string;
    constructor Create(ASize: Int64); virtual;
    function Area: Int64; virtual;
    function Describe: string; virtual;
    function Equals(Other: TObject): Boolean; override;
    function GetHashCode: PtrInt; override;
    function ToString: string; override;
  end;

  TSquare = class(TFigure)
    function Area: Int64; override;
    function Perimeter: Int64; virtual;
  end;

constructor TFigure.Create(ASize: Int64);
begin
  Size := ASize;
end;

function TFigure.Area: Int64;
begin
  Result := 0;
end;

function TFigure.Describe: string;
begin
  Result := Caption;
end;

function TFigure.Equals(Other: TObject): Boolean;
begin
  Result := Other is TFigure;
end;

function TFigure.GetHashCode: PtrInt;
begin
  Result := Size;
end;

function TFigure.ToString: string;
begin
  Result := 'twin';
end;

function TSquare.Area: Int64;
begin
  Result := Size * Size;
end;

function TSquare.Perimeter: Int64;
begin
  Result := Size * 4;
end;

{ The words of the VMT before the one that holds Code. Its end is a nil word. }
function Position(Kind: TClass; Code: CodePointer): Integer;
begin
  Result := vmtMethodStart div SizeOf(Pointer);
  while PCodePointer(Kind)[Result] <> Code do
    Inc(Result);
end;

var
  Python: Square;
  Pascal: TSquare;
begin
  WriteLn('sizes ', Figure.InstanceSize = TFigure.InstanceSize, ' ', Square.InstanceSize = TSquare.InstanceSize);
  WriteLn('slots ', Position(Square, nil) = Position(TSquare, nil));
  WriteLn('area ', Position(Square, @Square.area) = Position(TSquare, @TSquare.Area));
  WriteLn('perimeter ', Position(Square, @Square.perimeter) = Position(TSquare, @TSquare.Perimeter));
  WriteLn('equals ', Position(Square, @Figure.Equals) = Position(TSquare, @TFigure.Equals));
  Python := Square.Create(5);
  Pascal := TSquare(Pointer(Python));
  WriteLn('as its twin: ', Pascal.Size, ' ', Pascal.Scale:0:1, ' ', Pascal.Describe, ' ', Pascal.Perimeter);
  Python.Free;
end.
