{$mode delphi}
program PushOpt;
begin
  {$R-}{$PUSHOPT}{$R+}
  WriteLn({$ifopt R+}'on'{$else}'off'{$endif});
  {$POPOPT}
  WriteLn({$ifopt R+}'on'{$else}'off'{$endif});
end.
