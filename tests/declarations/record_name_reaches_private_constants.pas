{ Math relies on this from 3.2.4 on. }
begin
  WriteLn(TSingleRec.Bias, ' ', TDoubleRec.Bias);
end.
