{ %OPT=--fpc-source=fixes }
{ %TARGET=linux }
{$mode objfpc}{$I-}
function SizeOnDisk: Int64;
var
  Bytes: file;
begin
  Assign(Bytes, 'log.txt');
  Reset(Bytes, 1);
  Result := FileSize(Bytes);
  Close(Bytes);
end;

var
  Log: Text;
begin
  Assign(Log, 'log.txt');
  SetTextAutoFlush(Log, True);
  WriteLn(IOResult);
  Rewrite(Log);
  Write(Log, 'abc');
  WriteLn(GetTextAutoFlush(Log), ' ', SizeOnDisk);
  SetTextAutoFlush(Log, True);
  Write(Log, 'd');
  WriteLn(GetTextAutoFlush(Log), ' ', SizeOnDisk);
  Reset(Log);
  GetTextAutoFlush(Log);
  WriteLn(IOResult);
  Close(Log);
end.
