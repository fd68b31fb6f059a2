{ wager knows the root of a library by this file. }
unit TypInfo;

interface

implementation

end.
