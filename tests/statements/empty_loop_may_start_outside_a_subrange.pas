{ Under range checks, a start beyond the counter's subrange is an error only if the loop runs. }
{$mode objfpc}{$R+}
uses SysUtils;

procedure Count(First, Last: ShortInt);
var
  Counter: -5..5;
begin
  try
    for Counter := First to Last do
      Write(Counter, ' ');
    WriteLn('done');
  except
    on ERangeError do
      WriteLn('out of range');
  end;
end;

begin
  Count(6, 5);
  Count(-6, 5);
  Count(7, 6);
  Count(4, 5);
end.
