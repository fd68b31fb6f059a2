{ A function reference takes any routine, and an anonymous routine suits any procedural type that can hold it. }
program kinds_of_routine;
{$mode objfpc}{$H+}
{$modeswitch functionreferences}{$modeswitch anonymousfunctions}{$modeswitch nestedprocvars}

type
  TPair = record
    Left, Right: Int64;
  end;
  { The record fits the last two registers only if the routine has no Self. }
  TCrowded = reference to function(A, B, C, D: Int64; Pair: TPair; Scale: Double): string;
  TPlainCrowded = function(A, B, C, D: Int64; Pair: TPair; Scale: Double): string;
  TForC = reference to function(Pair: TPair; const Items: array of Integer): TPair;
  TNamer = reference to function: string;
  TPlainNamer = function: string;
  TMethodNamer = function: string of object;
  TNestedNamer = function: string is nested;

  TShape = class
    Title: string;
    function Name: string; virtual;
    class function Kind: string; virtual;
    function AsMethod: TMethodNamer;
  end;

  TSquare = class(TShape)
    function Name: string; override;
    class function Kind: string; override;
  end;

  TByHand = class(TInterfacedObject, TNamer)
    function Invoke: string;
  end;

function TShape.Name: string; begin Result := 'shape'; end;
function TSquare.Name: string; begin Result := 'square'; end;
class function TShape.Kind: string; begin Result := 'any'; end;
class function TSquare.Kind: string; begin Result := 'regular'; end;
function TByHand.Invoke: string; begin Result := 'by hand'; end;
function Global: string; begin Result := 'global'; end;

function TShape.AsMethod: TMethodNamer;
begin
  Result := function: string begin Result := Title + ' ' + Name; end;
end;

function Crowded(A, B, C, D: Int64; Pair: TPair; Scale: Double): string;
begin
  WriteStr(Result, A, B, C, D, Pair.Left, Pair.Right, Scale:4:1);
end;

procedure Show(Namer: TNamer);
begin
  WriteLn(Namer());
end;

procedure Choose(Namer: TPlainNamer); begin WriteLn('plain ', Namer()); end;
procedure Choose(Namer: TNamer); begin WriteLn('reference ', Namer()); end;

procedure Main;
var
  Shape: TShape;
  Plain: TPlainNamer;
  Nested: TNestedNamer;
  Wide: TCrowded;
  PlainWide: TPlainCrowded;
  Summer: TForC;
  Pair: TPair = (Left: 5; Right: 6);
  Local: string = 'local';
begin
  Shape := TSquare.Create;
  Shape.Title := 'a';
  Plain := @Global;
  Show(@Global);
  Show(Plain);
  Show(@Shape.Name);
  Show(@Shape.Kind);
  Show(Shape.AsMethod);
  Show(TByHand.Create);
  Nested := function: string begin Result := Local; end;
  WriteLn(Nested(), function(N: Integer): Integer begin Result := N + Length(Local); end(2));
  Choose(function: string begin Result := 'alone'; end);
  Choose(function: string begin Result := Local; end);
  Wide := @Crowded;
  WriteLn(Wide(1, 2, 3, 4, Pair, 0.5));
  PlainWide := function(A, B, C, D: Int64; Pair: TPair; Scale: Double): string
    begin
      Result := Crowded(D, C, B, A, Pair, Scale);
    end;
  Wide := PlainWide;
  WriteLn(Wide(1, 2, 3, 4, Pair, 1.5));
  Summer := function(Pair: TPair; const Items: array of Integer) Sum: TPair
    begin
      Sum.Left := Pair.Left + Items[High(Items)];
      Sum.Right := Length(Local);
    end;
  with Summer(Pair, [1, 2, 3]) do
    WriteLn(Left, ' ', Right);
  Shape.Free;
end;

begin
  Main;
end.
