var
  Round, Skipped: LongInt;
begin
  for Round := 1 to 2 do
  begin
    RandSeed := 5;
    Write(Random(1000), ' ');
    Write(Random(-1000), ' ');
    Write(Random(Int64(1) shl 40), ' ');
    WriteLn(Random:0:12);
  end;
  for Skipped := 1 to 2000 do
    Random(10);
  WriteLn(Random(1000000));
end.
