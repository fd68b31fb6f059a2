{$namespaces Early, Late}
program NamespacesDirective;
uses
  Scoped;
begin
  WriteLn(Origin, ' ', Scoped.Origin);
end.
