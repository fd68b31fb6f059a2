{$mode objfpc}{$modeswitch typehelpers}
type
  TMetres = type LongInt;
  TLongHelper = type helper for LongInt
    function Doubled: LongInt;
  end;
  TMetresHelper = type helper(TLongHelper) for TMetres
  end;

function TLongHelper.Doubled: LongInt;
begin
  Result := 2 * Self;
end;

var
  Distance: TMetres = 21;
begin
  WriteLn(Distance.Doubled);
end.
