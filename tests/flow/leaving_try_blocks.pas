{ Break, Continue and Exit run each finally block and end each handler that they leave. }
{$mode objfpc}
type
  ENoisy = class
    destructor Destroy; override;
  end;

destructor ENoisy.Destroy;
begin
  Write('freed ');
end;

function Walk(Last: LongInt): LongInt;
var
  I: LongInt;
begin
  Result := 0;
  try
    for I := 1 to 5 do
      try
        try
          Inc(Result);
          if I = 1 then
            Continue;
          if I > 2 then
            raise ENoisy.Create;
        except
          if I = Last then
            Exit(Result * 10);
          if I = 4 then
            Break;
        end;
      finally
        Write('inner', I, ' ');
      end;
  finally
    Inc(Result);
  end;
end;

begin
  WriteLn(Walk(3));
  WriteLn(Walk(9));
end.
