{$mode delphi}
program EndlessConstantArguments;
type
  TChain<const N: Integer> = class
    Next: TChain<N + 1>; { error: without end }
  end;
var
  Chain: TChain<0>;
begin
end.
