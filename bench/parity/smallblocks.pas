{ Move, FillChar, CompareByte and IndexByte on a few bytes, where the call is most of the cost. }
program smallblocks;

var
  Source, Target: array[0..63] of Byte;
  Total: Int64;
  I: LongInt;
begin
  Total := 0;
  for I := 1 to 30000000 do
  begin
    Move(Source[I and 7], Target[1], 1 + I and 15);
    FillChar(Source[I and 3], I and 31, Byte(I));
    Inc(Total, Ord(CompareByte(Source, Target, I and 7) = 0) + IndexByte(Target, I and 15, 3));
  end;
  WriteLn(Total);
end.
