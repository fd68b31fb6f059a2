{ %SKIPTARGET=embedded }
{$mode objfpc}
var
  F: file;
  Block: array[0..299] of Byte;
  Done: LongInt;
begin
  FillChar(Block, SizeOf(Block), 7);
  Assign(F, ParamStr(0) + '.bin');
  Rewrite(F, 1);
  BlockWrite(F, Block, SizeOf(Block));
  Reset(F);
  WriteLn(FileSize(F));
  BlockRead(F, Block, 2, Done);
  WriteLn(Done, ' ', Block[255]);
  Close(F);
  Rename(F, ParamStr(0) + '.moved');
  Reset(F, 100);
  Seek(F, 2);
  BlockRead(F, Block, 3, Done);
  WriteLn(Done);
  Close(F);
  Erase(F);
end.
