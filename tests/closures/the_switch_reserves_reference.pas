program the_switch_reserves_reference;
{$mode objfpc}{$modeswitch functionreferences}

type
  Reference = Integer;

var
  Escaped: &Reference;
  Plain: Reference; { error: expected `to` }
begin
end.
