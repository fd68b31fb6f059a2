{$mode objfpc}{$modeswitch typehelpers}{$modeswitch multihelpers}
program SeveralHelpers;
type
  TFirst = type helper for Integer
    function Twice: Integer;
    function Origin: Char;
  end;
  TSecond = type helper for Integer
    function Fourfold: Integer;
    function Origin: Char;
  end;

function TFirst.Twice: Integer;
begin
  Result := 2 * Self;
end;

function TFirst.Origin: Char;
begin
  Result := '1';
end;

function TSecond.Fourfold: Integer;
begin
  Result := Twice.Twice;
end;

function TSecond.Origin: Char;
begin
  Result := '2';
end;

var
  Number: Integer = 3;
begin
  WriteLn(Number.Twice, ' ', Number.Fourfold, ' ', Number.Origin);
end.
