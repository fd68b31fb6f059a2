{ A long period, and an exception that leaves the handler. }
program RaisingHandler;

{$mode objfpc}

uses
  Esp;

var
  Start: Int64;

procedure Tick;
begin
  WriteLn((Milliseconds - Start) div 100);
  raise TObject.Create;
end;

begin
  Start := Milliseconds;
  StartTimer(5500000, @Tick);
  try
    Delay(9000);
  except
    WriteLn('raised into the program');
  end;
end.
