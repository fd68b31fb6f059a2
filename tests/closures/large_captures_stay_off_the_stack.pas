{ %SKIPTARGET=embedded }
program large_captures_stay_off_the_stack;
{$mode delphi}

type
  TReader = reference to function: Integer;

function Depth(Level: Integer): Integer;
var
  Buffer: array[0..65535] of Byte;
begin
  Buffer[Level] := 1;
  var Reader: TReader :=
    function: Integer
    begin
      Result := if Level = 0 then 0 else Depth(Level - 1) + Buffer[Level];
    end;
  Result := Reader();
end;

begin
  WriteLn(Depth(500));
end.
