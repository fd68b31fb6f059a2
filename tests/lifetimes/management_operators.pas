{$mode objfpc}{$H+}{$modeswitch advancedrecords}
type
  TTracked = record
    Id: LongInt;
    class operator Initialize(var Value: TTracked);
    class operator Finalize(var Value: TTracked);
    class operator AddRef(var Value: TTracked);
    class operator Copy(constref Source: TTracked; var Target: TTracked);
  end;
  TOuter = record
    Before: Byte;
    Inner: TTracked;
    After: Byte;
  end;
var
  Serial: LongInt;

class operator TTracked.Initialize(var Value: TTracked);
begin
  Inc(Serial);
  Value.Id := Serial;
  WriteLn('initialize ', Value.Id);
end;

class operator TTracked.Finalize(var Value: TTracked);
begin
  WriteLn('finalize ', Value.Id);
end;

class operator TTracked.AddRef(var Value: TTracked);
begin
  Inc(Value.Id, 100);
end;

class operator TTracked.Copy(constref Source: TTracked; var Target: TTracked);
begin
  WriteLn('copy ', Source.Id, ' to ', Target.Id);
end;

procedure Take(Value: TTracked);
begin
  WriteLn('took ', Value.Id);
end;

procedure Run;
var
  First, Second: TOuter;
begin
  First.Before := 1;
  First.After := 2;
  Second := First;
  WriteLn(Second.Before, Second.After);
  Take(Second.Inner);
end;

begin
  Run;
end.
