{ Free Pascal's programs get their embedded resources through this unit. In
  wager, System searches them itself, so that a program that never asks for one
  carries no code for it. The unit remains for the programs that name it. }
unit FpIntRes;

interface

implementation

end.
