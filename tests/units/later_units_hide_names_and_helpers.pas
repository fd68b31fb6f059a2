{ A unit's own names hide those of its implementation's units, but its helpers do not. Class
  constructors and destructors both run in order of declaration. }
{$mode objfpc}{$H+}
uses plain_names, late_names, own_names;
begin
  WriteLn(Origin, ' ', plain_names.Origin, ' ', TThing.Helper);
end.
