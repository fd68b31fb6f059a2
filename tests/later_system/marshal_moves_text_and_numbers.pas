{ %OPT=--fpc-source=main }
{$mode objfpc}{$H+}
var
  Block: TPtrWrapper;

procedure Show;
var
  I: Integer;
begin
  for I := 0 to 11 do
    Write(HexStr(TMarshal.ReadByte(Block, I), 2), ' ');
  WriteLn;
  FillChar(Block.ToPointer^, 16, $EE);
end;

var
  Room: Integer;
  Numbers: TMarshal.TInt16Array;
  Text: UnicodeString;
  Other: TPtrWrapper;
begin
  Block := TMarshal.AllocMem(16);
  TMarshal.WriteInt32(Block, 1, $01020304);
  WriteLn(TMarshal.ReadInt16(Block, 2));
  Show;
  for Room := -1 to 5 do
  begin
    TMarshal.WriteStringAsAnsi(Block, 1, 'abc', Room);
    Show;
    TMarshal.WriteStringAsUnicode(Block, 2, 'abc', Room);
    Show;
  end;
  TMarshal.WriteStringAsUtf8(Block, 'hello', -1);
  WriteLn(TMarshal.ReadStringAsUtf8(Block), ' ', TMarshal.ReadStringAsAnsi(Block, 2), ' ',
    TMarshal.ReadStringAsUtf8UpTo(Block, 3), ' ', TMarshal.ReadStringAsUtf8UpTo(Block, 9));
  Other := TMarshal.AllocStringAsUnicode('wide');
  WriteLn(TMarshal.ReadStringAsUnicode(Other), ' ', TMarshal.ReadStringAsUnicodeUpTo(Other, 2));
  TMarshal.FreeMem(Other);
  Numbers := [1, 2, 3];
  TMarshal.Copy(Numbers, 1, Block, 2);
  Show;
  SetLength(Numbers, 4);
  Other := TMarshal.specialize FixArray<Int16>(Numbers);
  Numbers := nil;
  WriteLn(TMarshal.ReadInt16(Other, 4));
  TMarshal.specialize UnfixArray<Int16>(Other);
  Text := 'fixed';
  Other := TMarshal.FixString(Text);
  WriteLn(StringRefCount(Text), ' ', Other = TPtrWrapper.NilValue);
  TMarshal.UnfixString(Other);
  WriteLn(StringRefCount(Text));
  TMarshal.FreeMem(Block);
end.
