{ fpc gives an undefined value for the first of these. System.JSON.Serializers relies on its being True. }
{$mode objfpc}
type
  TGate = class
    function Width: Integer; overload;
    function Width(const Ignored: Char): Integer; overload;
    function Width(const Given: Integer): Integer; overload;
  end;

function TGate.Width: Integer;
begin
  Result := 7;
end;

function TGate.Width(const Ignored: Char): Integer;
begin
  Result := Width;
end;

function TGate.Width(const Given: Integer): Integer;
begin
  Result := Given;
  Result := Width;
end;

begin
  with TGate.Create do
  begin
    WriteLn(Width('x'), ' ', Width(3));
    Free;
  end;
end.
