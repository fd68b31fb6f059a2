unit plain_names;
{$mode objfpc}{$H+}
interface
const
  Origin = 'plain';
type
  TThing = class end;
  generic TBox<T> = class
    class constructor Start;
    class destructor Stop;
  end;
implementation

class constructor TBox.Start;
begin
  WriteLn('box starts');
end;

class destructor TBox.Stop;
begin
  WriteLn('box stops');
  Flush(Output);
end;

end.
