{ Integers in brackets are a set if they can be. Where fpc cuts them to bytes, they stay a list. }
{$mode objfpc}
var
  A, B, I: LongInt;
  Huge, Each: QWord;
begin
  A := 5;
  B := 1;
  for I in [A, B, A, 3] do
    Write(I, ' ');
  WriteLn;
  B := -1000;
  for I in [A, B, A] do
    Write(I, ' ');
  WriteLn;
  Huge := High(QWord);
  for Each in [Huge, 1] do
    Write(Each, ' ');
  WriteLn;
end.
