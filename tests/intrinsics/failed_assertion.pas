{ %RESULT=227 }
function Noisy: Boolean;
begin
  WriteLn('evaluated');
  Noisy := False;
end;

begin
  {$C-}
  Assert(Noisy);
  {$C+}
  Assert(not Noisy, 'holds');
  Assert(Noisy, 'fails');
  WriteLn('not reached');
end.
