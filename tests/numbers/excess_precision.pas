{ %SKIPTARGET=win64 }
{ %CPU=x86_64,i386 }
{ Under the directive, two reals meet in the widest type. }
{$excessprecision on}
var
  A: Single = 3;
  B: Single = 7;
begin
  WriteLn(A / B);
end.
