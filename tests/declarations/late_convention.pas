{ In Delphi mode, the implementation may be the first to name a calling convention. }
{$mode delphi}
program LateConvention;

type
  TCallback = function(Value: Integer): Integer; cdecl;
  TPair = array[0..1] of Integer;

const
  Pairs: array of TPair = [(1, 2), (3, 4)];

function Twice(Value: Integer): Integer; forward;

function Twice(Value: Integer): Integer; cdecl;
begin
  Result := 2 * Value;
end;

var
  Callback: TCallback;
begin
  Callback := Twice;
  WriteLn(Callback(Pairs[1][0]), ' ', Twice(Pairs[0][1]));
end.
