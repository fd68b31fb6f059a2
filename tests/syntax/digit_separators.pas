{$mode objfpc}{$modeswitch underscoreisseparator}
program DigitSeparators;
begin
  WriteLn(1_000_000, ' ', $FF_FF, ' ', %1010_1010, ' ', &7_7, ' ', 1__0_);
  WriteLn(1_0.2_5e0_1:0:1, ' ', #6_5, ' ', 9_223_372_036_854_775_807);
end.
