program refused_captures;
{$mode delphi}

type
  TProc = reference to procedure;
  TPlain = procedure;
  TMapping = reference to function(N: Integer): Integer;

function Lent(var Variable: Integer; const Items: array of Integer; const Untyped): Integer;
var
  Action: TProc;
  Plain: TPlain;
  Mapping: TMapping;
  Local: Integer;

  procedure Nested;
  begin
  end;

begin
  Action := procedure begin Variable := 1; end; { error: `Variable`, which is a variable parameter }
  Action := procedure begin Local := Items[0]; end; { error: an open array }
  Action := procedure begin Local := Integer(Untyped); end; { error: an untyped parameter }
  Action := procedure begin Result := 1; end; { error: the result of the function around it }
  Action := procedure begin Nested; end; { error: a nested routine }
  Plain := procedure begin Local := 1; end; { error: cannot hold a routine that captures variables }
  Mapping := function(N: Byte): Integer begin Result := N; end; { error: expected `TMapping` }
  Mapping._AddRef; { error: can only be called }
  Mapping(1, 2); { error: `TMapping` takes 1 argument }
  procedure begin end; { error: must be called }
end;

procedure Constant;
const
  Plain: TPlain = procedure begin end; { error: is no constant }
begin
end;

begin
end.
