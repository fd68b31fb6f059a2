{ Under the check, endless recursion is an error even where an optimiser would make a loop of it. }
{$mode objfpc}{$S+}
uses SysUtils;
function Total(N: Int64): Int64;
begin
  Result := N + Total(N - 1);
end;
function Depth(N: Integer): Integer;
begin
  if N = 0 then
    Exit(0);
  Result := 1 + Depth(N - 1);
end;
begin
  WriteLn(Depth(100));
  try
    WriteLn(Total(0));
  except
    on E: EStackOverflow do
      WriteLn(E.ClassName);
  end;
end.
