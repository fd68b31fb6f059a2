unit own_names;
{$mode objfpc}{$H+}
interface
uses plain_names;
const
  Origin = 'own';
type
  TOwnHelper = class helper for TThing
    class function Helper: string;
  end;
  TFirst = class
    class constructor Start;
    class destructor Stop;
  end;
  TSecond = specialize TBox<TFirst>;
implementation
uses late_names;

class function TOwnHelper.Helper: string;
begin
  Result := 'own';
end;

class constructor TFirst.Start;
begin
  WriteLn('class starts');
end;

class destructor TFirst.Stop;
begin
  WriteLn('class stops');
end;

initialization
  WriteLn('unit starts: ', Origin, ' ', TThing.Helper);
finalization
  WriteLn('unit stops');
end.
