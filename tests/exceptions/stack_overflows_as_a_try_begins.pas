{ %TARGET=linux,win64 }
{ The call that saves a try's registers may be what overflows the stack. Some depth of padding makes it so. }
{$mode objfpc}
uses
  SysUtils;

var
  Left: Integer;

procedure Recurse; noinline;
begin
  try
    Recurse;
  finally
    Inc(Left);
  end;
end;

procedure Pad(Depth: Integer); noinline;
begin
  if Depth = 0 then
    Recurse
  else
    Pad(Depth - 1);
  Inc(Left);
end;

var
  Depth, Caught: Integer;
begin
  Caught := 0;
  for Depth := 0 to 11 do
    try
      Pad(Depth);
    except
      on EStackOverflow do
        Inc(Caught);
    end;
  WriteLn(Caught);
end.
