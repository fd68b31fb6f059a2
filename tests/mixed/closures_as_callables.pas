{ A closure passes as a Python Callable, and a Python function as a function reference. }
program closures_as_callables;
{$mode delphi}

uses
  pipelines;

type
  TMapping = reference to function(N: Int64): Int64;
  TEditor = reference to function(const Text: string): string;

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
end.
