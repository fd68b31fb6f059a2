{ Sets that are integers, that span several words, and that start above zero. }
{$mode objfpc}{$packset 1}
type
  TSmall = set of 0..7;
  THigh = set of 100..140;
  TBytes = set of Byte;

procedure Show(const S: TBytes);
var
  N: LongInt;
begin
  for N := -300 to 300 do
    if N in S then
      Write(N, ' ');
  WriteLn;
end;

var
  Small: TSmall;
  Upper: THigh;
  Bytes: TBytes;
  Low, N: LongInt;
begin
  Low := 2;
  Small := [Low..Low + 2, 7];
  Exclude(Small, 3);
  Show(Small);
  Upper := [100, 120 + Low..125, 140];
  Include(Upper, 133);
  Show(Upper);
  Bytes := Small + Upper;
  Show(Bytes >< [2, 3, 255]);
  Show(Bytes * [0..122] - [4]);
  Upper := Bytes * [100..140];
  WriteLn(Upper <= Bytes, ' ', Upper >= Bytes, ' ', Upper = Bytes - Small, ' ', Upper <> []);
  for N := -1 to 300 do
    if (N in [1, 5, 9, 40]) or (N in [3, 77, 150, 250]) or (N in [Low * 100..Low * 100 + 1]) then
      Write(N, ' ');
  WriteLn;
end.
