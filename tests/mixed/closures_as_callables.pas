{ A closure passes as a Python Callable, and a Python function as a function reference. }
program closures_as_callables;
{$mode delphi}

uses
  pipelines;

type
  TMapping = reference to function(N: Int64): Int64;
  TEditor = reference to function(const Text: string): string;
  TSmallMapping = reference to function(N: Byte): Integer;
  TPlainEditor = reference to function(Text: string): string;

{ Their parameters need not be Python's own. }
procedure Convert;
var
  Editors: array[1..2] of TPlainEditor;
begin
  var Small: TSmallMapping := cube;
  for var Index := 1 to 2 do
    Editors[Index] := prefixer(StringOfChar('>', Index));
  var Inferred := prefixer('re');
  WriteLn(Small(5), ' ', Editors[1]('a'), Editors[2]('b'), ' ', Inferred('do'));
  Inferred := nil;
  Editors[1] := Inferred;
  WriteLn(Assigned(Editors[1]));
end;

procedure Run;
begin
  var Calls := 0;
  WriteLn(total(function(N: Int64): Int64 begin Inc(Calls); Result := 2 * N; end, 4), ' in ', Calls);
  var Mapping: TMapping := cube;
  WriteLn(Mapping(3), ' ', total(Mapping, 3), ' ', is_given(Mapping));
  Mapping := nil;
  WriteLn(is_given(Mapping));
  var Editor: TEditor := prefixer('un');
  WriteLn(Editor('done'));
end;

begin
  Run;
  Convert;
end.
