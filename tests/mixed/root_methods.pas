{ %OPT=--no-compact-classes }
{ A static TObject reaches __eq__, __hash__ and __str__, and the public methods by their names. }
program RootMethods;

{$mode objfpc}{$H+}

uses
  figures;

var
  Two, AlsoTwo, Three: TObject;
begin
  Two := Figure.Create(2);
  AlsoTwo := Square.Create(2);
  Three := Figure.Create(3);
  WriteLn(Two.Equals(AlsoTwo), ' ', Two.Equals(Three), ' ', Two.Equals(nil));
  WriteLn(Three.GetHashCode, ' ', Three.ToString, ' ', AlsoTwo.ClassName, ' ', AlsoTwo is Figure);
  WriteLn(AlsoTwo.MethodAddress('perimeter') <> nil, ' ', AlsoTwo.MethodAddress('__eq__') <> nil);
  WriteLn((AlsoTwo as Square).perimeter, ' ', Figure(Three).describe);
  Two.Free;
  AlsoTwo.Free;
  Three.Free;
end.
