program ModernLiterals;
const
  Grouped = 1_000; { error: digit separators }
  Ticked = `a`; { error: multi-line strings }
{$MultiLineStringTrimLeft 70000} { error: cannot take }
begin
end.
