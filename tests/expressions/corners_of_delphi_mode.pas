{$mode delphi}
type
  TBox<T> = class end;
  TSource = function: Pointer;
function Nothing: Pointer; begin Result := nil end;
procedure Probe(var Address: Pointer); begin WriteLn(Address = nil) end;
var
  Box: TBox<Byte>= nil;
  Source: TSource;
  List: array of Byte;
begin
  WriteLn(Double($4004000000000000):0:2, ' ', Single($3FC00000):0:2, ' ', Box = nil);
  Source := Nothing;
  WriteLn(Source = nil, ' ', @Source = nil);
  Probe(List);
end.
