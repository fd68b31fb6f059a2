{ %TARGET=linux }
library unfit_exports;
{$mode objfpc}
type
  TBox = class
    class procedure Open; static;
  end;
var
  Count: Integer;
class procedure TBox.Open; begin end;
procedure First; begin end;
procedure Second; begin end;
exports
  First index 1, { error: by an index }
  Second,
  Second, { error: exported already }
  Count name 'total', { error: its own name }
  TBox.Open name 'open_box'; { error: a member of a type }
end.
