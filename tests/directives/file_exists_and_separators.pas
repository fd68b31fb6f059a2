{$mode delphi}
program FileExistsAndSeparators;
begin
  WriteLn({$if FileExists('pushopt.pas')}'found'{$else}'missing'{$endif});
  WriteLn({$if FileExists('no such file')}'found'{$else}'missing'{$endif});
  WriteLn({$if 1_000 = 1000}'equal'{$else}'unequal'{$endif});
end.
