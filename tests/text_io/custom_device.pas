{$mode objfpc}{$H+}
procedure Emit(var F: TextRec);
var
  Chunk: string;
begin
  SetString(Chunk, PChar(F.BufPtr), F.BufPos);
  F.BufPos := 0;
  if Chunk <> '' then
    WriteLn('<', UpCase(Chunk), '>');
end;

procedure Shut(var F: TextRec);
begin
  WriteLn('closed');
end;

procedure Open(var F: TextRec);
begin
  F.InOutFunc := @Emit;
  F.FlushFunc := @Emit;
  F.CloseFunc := @Shut;
end;

var
  Device: Text;
  Buffer: array[1..8] of Char;
begin
  Assign(Device, '');
  TextRec(Device).OpenFunc := @Open;
  SetTextBuf(Device, Buffer);
  SetTextLineEnding(Device, ';');
  Rewrite(Device);
  Write(Device, 'one', 2);
  WriteLn(Device, 'more than a buffer');
  Close(Device);
end.
