{ Unless the target is a local, a temporary keeps a function's result until the routine ends. }
{$mode objfpc}{$H+}

type
  TSession = class(TInterfacedObject)
    destructor Destroy; override;
  end;
  TSessions = array of IUnknown;

destructor TSession.Destroy;
begin
  Write('closed ');
end;

function Open: IUnknown;
begin
  Result := TSession.Create;
end;

function OpenAll: TSessions;
begin
  Result := nil;
  SetLength(Result, 1);
  Result[0] := TSession.Create;
end;

var
  Global: IUnknown;
  All: TSessions;

procedure InParameter(var Session: IUnknown);
begin
  Session := Open;
  Session := nil;
  Write('last ');
end;

procedure InArray;
begin
  All := OpenAll;
  All := nil;
  Write('last ');
end;

procedure InLocal;
var
  Session: IUnknown;
begin
  try
    Session := Open;
    Session := nil;
  finally
    Write('last ');
  end;
end;

begin
  InParameter(Global);
  WriteLn;
  InArray;
  WriteLn;
  InLocal;
  WriteLn;
end.
