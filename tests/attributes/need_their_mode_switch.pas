{$mode objfpc}

type
  [Volatile] TCell = record end; { error: attributes are not allowed in this mode }

begin
end.
